// Part of cases.cpp. The town's first street runs along +X from 0 to 240 m.

Result lay(const Network &network, BulletHost &host) {
    BatchKeeper keeper(
        [&host](const Network &roads, std::int64_t batch) { return host.build_ground(roads, batch); },
        [](std::int64_t) {});
    return keeper.update(network);
}

Vehicle *put(BulletHost &host, const de_transform &transform) {
    auto spec = sized<de_vehicle_spec>();
    Simulation simulation;
    if (!start(simulation) || !simulation.call(&Api::de_sim_standard_spec, 0, &spec)) {
        std::abort();
    }
    Vehicle *const vehicle = *host.create_body(spec);
    host.place_body(vehicle, transform);
    return vehicle;
}

Result a_placed_car_does_not_bounce() {
    BulletHost host;
    MUST(lay(town, host));
    const Vehicle *const car = put(host, {{3000, 0, 0}, {0, 0, 0, 1}, {1500, 0, 0}, {}, true});
    for (int frame = 0; frame < 60; ++frame) {
        const de_transform at = car->transform();
        EXPECT(at.grounded && std::abs(at.position.z) < 0.1 && std::abs(at.velocity.z) < 0.5);
        EXPECT(host.step(dt).empty());
    }
    EXPECT(std::abs(car->transform().position.x - 4500) < 1);
    return {};
}

Result positive_steering_turns_towards_plus_y() {
    BulletHost host;
    MUST(lay(town, host));
    Vehicle *const car = put(host, {{3000, 0, 0}, {0, 0, 0, 1}, {500, 0, 0}, {}, true});
    car->set_controls({0, 0.25, 0, 0});
    for (int frame = 0; frame < 60; ++frame) {
        host.step(dt);
    }
    const de_transform at = car->transform();
    const double radius = car->spec().wheelbase / std::tan(btRadians(car->spec().steering_lock / 4));
    EXPECT(at.position.y > 50 && std::abs(at.angular_velocity.z / btDegrees(500 / radius) - 1) < 0.2);
    return {};
}

Result a_braked_car_stands_on_a_hill() {
    de_town_options options = DE_TOWN_OPTIONS;
    options.frame = DE_FRAME_UNREAL;
    options.blocks = 2;
    Editor editor;
    Network hill;
    Rows<const de_made> made;
    MUST(api.call(&Api::de_editor_grid_town, &options, editor.receive(api)));
    MUST(editor.call(&Api::de_editor_apply,
                     R"({"command": "InsertNode", "road": 10, "point": [6000, 0, 400]})", &made.data,
                     &made.count));
    MUST(editor.call(&Api::de_editor_bake, nullptr, hill.receive(api)));
    BulletHost host;
    MUST(lay(hill, host));
    Vehicle *const car = put(host, {{3800, 0, 250}, {0, 0, 0, 1}, {}, {}, true});
    car->set_controls({0, 0, 0, 1});
    btVector3 settled;
    for (int frame = 0; frame < 900; ++frame) {
        settled = frame <= 300 ? car->getRigidBody()->getCenterOfMassPosition() : settled;
        host.step(dt);
    }
    EXPECT(car->transform().grounded && car->getForwardVector().z() > 0.08);
    EXPECT(settled.distance(car->getRigidBody()->getCenterOfMassPosition()) < 1);
    return {};
}

Result bullet_reports_a_crash() {
    BulletHost host;
    MUST(lay(town, host));
    Vehicle *const moving = put(host, {{3000, 0, 0}, {0, 0, 0, 1}, {500, 0, 0}, {}, true});
    Vehicle *const standing = put(host, {{3700, 0, 0}, {0, 0, 0, 1}, {}, {}, true});
    int frames = 0;
    while (frames < 60 && host.step(dt).empty()) {
        ++frames;
    }
    EXPECT(frames >= 30 && frames <= 34); // 260 cm between the bumpers
    EXPECT(standing->transform().velocity.x > 100 && moving->transform().velocity.x < 400);
    host.park_body(standing);
    EXPECT(host.step(dt).empty());
    return {};
}
