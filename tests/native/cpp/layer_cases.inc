// Part of cases.cpp.

Result a_bad_library_is_named_and_leaves_the_table_empty() {
    Api table;
    const Result absent = load_from_sdk(table, "no/such/sdk");
    EXPECT(absent.status == DE_NO_RUNTIME && absent.message.find("no/such/sdk") != std::string::npos);
    const Result lacking = table.load([](const char *name) {
        return std::strcmp(name, "de_sim_step") == 0 ? nullptr : dlsym(library, name);
    });
    EXPECT(lacking.status == DE_WRONG_VERSION);
    EXPECT(lacking.message == "the library has no function de_sim_step");
    // To the real library, this is a header of the next version.
    de_status (*const is_older)(std::uint32_t) = [](std::uint32_t version) {
        return api.de_check_version(version + 1);
    };
    const Result old = table.load([is_older](const char *name) {
        const bool is_version = std::strcmp(name, "de_check_version") == 0;
        return is_version ? reinterpret_cast<void *>(is_older) : dlsym(library, name);
    });
    EXPECT(old.status == DE_WRONG_VERSION && !old.message.empty());
    EXPECT(!table.is_loaded() && table.call(&Api::de_start_up, nullptr).status == DE_NO_RUNTIME);
    return {};
}

Result a_handle_owns_its_object() {
    Simulation first;
    EXPECT(first.call(&Api::de_sim_step, dt).status == DE_NULL_POINTER);
    MUST(start(first));
    de_sim *const object = first.get();
    {
        const Simulation second = std::move(first);
        EXPECT(!first && second.get() == object);
        const Result unknown = second.call(&Api::de_sim_remove, 987654);
        EXPECT(unknown.status == DE_UNKNOWN_ID && unknown.message.find("987654") != std::string::npos);
    }
    EXPECT(api.de_sim_step(object, dt) == DE_STALE_HANDLE);
    MUST(start(first));
    de_sim *const replaced = first.get();
    first = Simulation();
    EXPECT(api.de_sim_step(replaced, dt) == DE_STALE_HANDLE);
    return {};
}

Result a_steady_frame_allocates_nothing() {
    Simulation simulation;
    MUST(start(simulation, 20, 20));
    ToyHost host;
    Mirror<std::size_t> mirror(simulation, host);
    SignalDirector director(simulation);
    FarCars far_cars(simulation);
    ContactGatherer contacts(simulation);
    Rows<const de_light> lights;
    MUST(town.call(&Api::de_network_lights, &lights.data, &lights.count));
    for (const de_light &light : lights) {
        director.add_light(light.lane, [](de_colour) {});
    }
    std::size_t before = 0;
    for (int frame = 0; frame < 600; ++frame) {
        before = frame == 60 ? allocations : before;
        MUST(contacts.write(dt));
        MUST(mirror.tick(dt));
        MUST(director.update());
        MUST(far_cars.update());
        host.move(dt);
    }
    EXPECT(mirror.bodies().size() == 20 && director.calls() > lights.count);
    EXPECT(before > 0 && allocations == before);
    return {};
}

Result a_destroyed_body_is_never_named_again() {
    Simulation simulation;
    MUST(start(simulation, 10, 10));
    ToyHost host;
    Mirror<std::size_t> mirror(simulation, host);
    MUST(mirror.warm_up());
    MUST(mirror.tick(dt));
    const std::int64_t car = mirror.bodies().begin()->first;
    const std::size_t destroyed = host.toys.size();
    for (std::size_t body = 0; body < destroyed; ++body) {
        MUST(mirror.forget(body));
    }
    for (int frame = 0; frame < 200; ++frame) {
        MUST(mirror.tick(0.1));
        host.move(0.1);
    }
    bool has_car = true;
    MUST(simulation.call(&Api::de_sim_has_car, car, &has_car));
    EXPECT(!has_car && !mirror.bodies().empty());
    for (const auto &[owner, body] : mirror.bodies()) {
        EXPECT(body >= destroyed && mirror.car_of(body) == owner);
    }
    return {};
}

Result the_mirror_refuses_a_call_from_its_own_host() {
    struct Meddler : ToyHost {
        Mirror<std::size_t> *mirror = nullptr;
        de_status status = 0;
        void place_body(const std::size_t &body, const de_transform &at) override {
            status = mirror->sync().status;
            ToyHost::place_body(body, at);
        }
    } host;
    Simulation simulation;
    MUST(start(simulation, 3, 3));
    Mirror<std::size_t> mirror(simulation, host);
    host.mirror = &mirror;
    MUST(mirror.tick(dt));
    EXPECT(host.status == DE_BUSY && mirror.bodies().size() == 3);
    return {};
}

Result every_car_is_either_a_body_or_a_far_car() {
    Simulation simulation;
    MUST(start(simulation));
    ToyHost host;
    Mirror<std::size_t> mirror(simulation, host);
    FarCars far_cars(simulation);
    std::size_t vans = 0;
    for (int frame = 0; frame < 120; ++frame) {
        if (frame % 30 == 10) {
            MUST(simulation.call(&Api::de_sim_populate, frame / 2, frame / 10));
        }
        MUST(mirror.tick(0.1));
        MUST(far_cars.update());
        host.move(0.1);
        std::size_t drawn = mirror.bodies().size();
        for (de_vehicle_class kind = 0; kind < 9; ++kind) {
            for (const de_car_state &car : far_cars.of_class(kind)) {
                EXPECT(car.vehicle_class == kind && !mirror.body_of(car.car));
                ++drawn;
            }
        }
        auto stats = sized<de_stats>();
        MUST(simulation.call(&Api::de_sim_stats, &stats));
        EXPECT(drawn == static_cast<std::size_t>(stats.cars) && drawn == far_cars.all_cars().count);
        vans += far_cars.of_class(DE_VEHICLE_CLASS_VAN).count;
    }
    EXPECT(vans > 0 && !mirror.bodies().empty());
    const de_car_state last = far_cars.all_cars()[far_cars.all_cars().count - 1];
    const de_area round_it{last.position, last.length / 4, 0.0, false};
    MUST(far_cars.update(&round_it));
    EXPECT(far_cars.all_cars().count == 1 && far_cars.all_cars()[0].car == last.car);
    return {};
}

Result lights_come_and_go_singly() {
    Simulation simulation;
    MUST(start(simulation));
    Rows<const de_light> lights;
    MUST(town.call(&Api::de_network_lights, &lights.data, &lights.count));
    const std::int64_t lane = lights[3].lane;
    const de_colour amber = DE_COLOUR_AMBER, dark = DE_COLOUR_DARK;
    MUST(simulation.call(&Api::de_sim_override_light, lane, &amber));
    SignalDirector director(simulation);
    director.set_baked_lanes(rows_of(std::vector<std::int64_t>{lane, lights[4].lane, 12345}));
    std::vector<de_colour> first, second;
    const auto id = director.add_light(lane, [&](de_colour colour) { first.push_back(colour); });
    director.add_light(lane, [&](de_colour colour) { second.push_back(colour); });
    EXPECT(first == std::vector{amber} && second == first);
    MUST(director.update());
    EXPECT(director.unloaded() == 1 && director.unmatched() == lights.count - 2);
    director.remove_light(id);
    MUST(simulation.call(&Api::de_sim_override_light, lane, &dark));
    MUST(director.update());
    EXPECT(first == std::vector{amber} && second == std::vector{amber, dark});
    EXPECT(director.unloaded() == 1 && director.reading_of(lane)->colour == dark);
    director.remove_lights(lane);
    MUST(director.update());
    EXPECT(director.unloaded() == 2 && director.unmatched() == lights.count - 2);
    EXPECT(director.calls() == 3 && !director.reading_of(12345));
    return {};
}

Result a_light_may_remove_itself_and_add_another() {
    Simulation simulation;
    MUST(start(simulation));
    Rows<const de_light> lights;
    MUST(town.call(&Api::de_network_lights, &lights.data, &lights.count));
    const std::int64_t lane = lights[0].lane;
    SignalDirector director(simulation);
    std::vector<de_colour> heir;
    director.add_light(lane, [&director, &heir, lane](de_colour colour) {
        if (colour == DE_COLOUR_DARK) {
            director.remove_lights(lane);
            director.add_light(lane, [&heir](de_colour shown) { heir.push_back(shown); });
        }
    });
    const de_colour dark = DE_COLOUR_DARK;
    MUST(simulation.call(&Api::de_sim_override_light, lane, &dark));
    MUST(director.update());
    MUST(director.update());
    EXPECT(heir == std::vector{dark} && director.calls() == 3);
    return {};
}

Result only_a_touch_that_begins_is_written() {
    Simulation simulation;
    MUST(start(simulation, 3));
    FarCars far_cars(simulation);
    MUST(far_cars.update());
    const Rows<const de_car_state> cars = far_cars.all_cars();
    ContactGatherer contacts(simulation);
    for (int frame = 0; frame < 60; ++frame) {
        if (frame % 3 == 0) {
            contacts.touch(cars[0].car, cars[1].car);
            contacts.touch(cars[1].car, cars[0].car);
        }
        MUST(contacts.write(dt));
    }
    EXPECT(contacts_of(simulation) == 1);
    EXPECT(contacts.write(NAN).status == DE_BAD_ARGUMENT);
    MUST(contacts.write(1));
    contacts.touch(cars[0].car, cars[1].car);
    contacts.touch(cars[0].car);
    MUST(contacts.write(dt));
    EXPECT(contacts_of(simulation) == 3);
    contacts.touch(cars[2].car);
    contacts.touch(cars[2].car, cars[1].car);
    MUST(simulation.call(&Api::de_sim_remove, cars[2].car));
    MUST(contacts.write(dt));
    EXPECT(contacts_of(simulation) == 4);
    contacts.touch(cars[1].car, std::nullopt, 0.3);
    MUST(contacts.write(1));
    MUST(contacts.write(1));
    const auto before = contacts_of(simulation);
    contacts.touch(cars[0].car, cars[1].car, 8.0);
    contacts.touch(cars[1].car, cars[0].car, -1.0);
    MUST(contacts.write(dt));
    EXPECT(contacts_of(simulation) == before + 1);
    return {};
}

Result the_pool_and_the_far_cars_know_vehicle_types() {
    Simulation simulation;
    MUST(start(simulation));
    auto spec = sized<de_vehicle_spec>();
    MUST(simulation.call(&Api::de_sim_standard_spec, DE_VEHICLE_CLASS_VAN, &spec));
    spec.has_vehicle_type = true;
    spec.vehicle_type = 7;
    const de_weight weight{7, 1, 0, 0};
    MUST(simulation.call(&Api::de_sim_set_vehicle_type, &spec));
    MUST(simulation.call(&Api::de_sim_set_mix, &weight, 1));
    MUST(simulation.call(&Api::de_sim_populate, 5, 2));
    ToyHost host;
    Mirror<std::size_t> mirror(simulation, host);
    MUST(mirror.warm_up());
    EXPECT(host.toys.size() == 2 && host.toys[0].spec.vehicle_type == 7);
    MUST(mirror.tick(dt));
    EXPECT(host.toys.size() == 2 && mirror.bodies().size() == 2);
    FarCars far_cars(simulation);
    MUST(far_cars.update());
    const Rows<const de_car_detail> types = far_cars.details_of_class(DE_VEHICLE_CLASS_VAN);
    EXPECT(types.count == 3 && types[2].vehicle_type == 7);
    EXPECT(types[2].car == far_cars.of_class(DE_VEHICLE_CLASS_VAN)[2].car);
    return {};
}

Result people_are_announced_as_they_come_and_go() {
    Simulation simulation;
    MUST(start(simulation));
    std::vector<std::int64_t> come, gone;
    PeopleMirror mirror(
        simulation, [&](const de_person_state &person) { come.push_back(person.person); },
        [&](std::int64_t person) { gone.push_back(person); });
    MUST(simulation.call(&Api::de_sim_populate_people, 20, nullptr));
    MUST(mirror.update());
    EXPECT(come.size() == 20 && gone.empty() && mirror.people().count == 20);
    MUST(simulation.call(&Api::de_sim_remove_person, come[3]));
    MUST(simulation.call(&Api::de_sim_step, 0.5));
    MUST(mirror.update());
    EXPECT(come.size() == 21 && gone == std::vector<std::int64_t>{come[3]});
    EXPECT(mirror.people()[0].speed > 50); // cm/s
    return {};
}

Result a_failed_batch_is_built_again() {
    Rows<const de_batch> batches;
    MUST(town.call(&Api::de_network_batches, &batches.data, &batches.count));
    const std::size_t count = batches.count;
    std::size_t builds = 0, discards = 0;
    BatchKeeper keeper(
        [&](const Network &, std::int64_t) {
            return ++builds == count ? Result{DE_OUT_OF_MEMORY, "full"} : Result{};
        },
        [&](std::int64_t) { ++discards; });
    EXPECT(keeper.update(town).message == "full");
    MUST(keeper.update(town));
    MUST(keeper.update(town));
    EXPECT(builds == count + 1 && discards == 0);
    return {};
}
