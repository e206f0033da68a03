// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    /// <summary>Traffic on one network.</summary>
    public sealed unsafe partial class Simulation : Handle
    {
        internal Simulation(IntPtr pointer)
        {
            Pointer = pointer;
        }

        // Lanes. A simulation answers for what is loaded, and minds the closed areas.

        /// <summary>Every driving lane and connector, in order of id.</summary>
        public Lane[] Lanes()
        {
            Lane* lanes;
            UIntPtr count;
            Interop.Check(Native.de_sim_lanes(Pointer, &lanes, &count));
            return Interop.Copy<Lane>(lanes, count);
        }

        /// <summary>Every driving lane and connector, in order of id. It copies into <c>buffer</c>,
        /// and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<Lane> Lanes(ref Lane[] buffer)
        {
            Lane* lanes;
            UIntPtr count;
            Interop.Check(Native.de_sim_lanes(Pointer, &lanes, &count));
            return Interop.Copy(lanes, count, ref buffer);
        }

        /// <summary>One for each connector that a signal governs.</summary>
        public SignalLight[] Lights()
        {
            SignalLight* lights;
            UIntPtr count;
            Interop.Check(Native.de_sim_lights(Pointer, &lights, &count));
            return Interop.Copy<SignalLight>(lights, count);
        }

        /// <summary>One for each connector that a signal governs. It copies into <c>buffer</c>, and
        /// makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<SignalLight> Lights(ref SignalLight[] buffer)
        {
            SignalLight* lights;
            UIntPtr count;
            Interop.Check(Native.de_sim_lights(Pointer, &lights, &count));
            return Interop.Copy(lights, count, ref buffer);
        }

        /// <summary>The nearest place that is open to the class, <c>within</c> a reach of at most
        /// 10 km.</summary>
        public LanePlace? NearestLane(Vec3 point, double within, VehicleClass vehicleClass)
        {
            var found = default(byte);
            var place = default(LanePlace);
            Interop.Check(Native.de_sim_nearest_lane(Pointer, &point, within, vehicleClass, &found,
                &place));
            return found != 0 ? place : (LanePlace?)null;
        }

        /// <summary>The lane that best fits a car at this point and yaw, and the one that opposes
        /// it.</summary>
        public LanePair? LanePair(Vec3 point, double yaw, double within, VehicleClass vehicleClass)
        {
            var found = default(byte);
            var pair = default(LanePair);
            Interop.Check(Native.de_sim_lane_pair(Pointer, &point, yaw, within, vehicleClass,
                &found, &pair));
            return found != 0 ? pair : (LanePair?)null;
        }

        /// <summary>A place outside the junctions. One seed gives one place. <c>area</c> may be
        /// <c>null</c>: anywhere.</summary>
        public LanePlace? RandomPlace(ulong seed, Area? area, VehicleClass vehicleClass)
        {
            var areaValue = area.GetValueOrDefault();
            var found = default(byte);
            var place = default(LanePlace);
            Interop.Check(Native.de_sim_random_place(Pointer, seed,
                area.HasValue ? &areaValue : null, vehicleClass, &found, &place));
            return found != 0 ? place : (LanePlace?)null;
        }

        public GroundPose PoseOf(LanePlace place)
        {
            var pose = default(GroundPose);
            Interop.Check(Native.de_sim_pose_of(Pointer, &place, &pose));
            return pose;
        }

        /// <summary>The quickest way. It may begin on a lane that is closed to the class, but never
        /// ends on one.</summary>
        public Route Route(LanePlace start, LanePlace goal, VehicleClass vehicleClass)
        {
            var found = default(byte);
            var route = default(NativeRoute);
            Interop.Check(Native.de_sim_route(Pointer, &start, &goal, vehicleClass, &found,
                &route));
            return found != 0 ? new Route(route) : null;
        }

        /// <summary>The quickest way as one unbroken line with its turns, for a GPS.</summary>
        public Directions Directions(LanePlace start, LanePlace goal, VehicleClass vehicleClass)
        {
            var found = default(byte);
            var directions = default(NativeDirections);
            Interop.Check(Native.de_sim_directions(Pointer, &start, &goal, vehicleClass, &found,
                &directions));
            return found != 0 ? new Directions(directions) : null;
        }

        // Zones: named parts of a map, such as districts

        /// <summary>The smallest comes first.</summary>
        public Zone[] Zones()
        {
            NativeZone* zones;
            UIntPtr count;
            Interop.Check(Native.de_sim_zones(Pointer, &zones, &count));
            return Zone.CopyAll(zones, count);
        }

        /// <summary>Those that hold a point, the smallest first.</summary>
        public string[] ZonesAt(Vec3 point)
        {
            byte** names;
            UIntPtr count;
            Interop.Check(Native.de_sim_zones_at(Pointer, &point, &names, &count));
            return Interop.Texts(names, count);
        }

        public ZoneRelations ZoneRelations(string zone)
        {
            fixed (byte* zoneText = Interop.Utf8(zone, nameof(zone)))
            {
                var relations = default(NativeZoneRelations);
                Interop.Check(Native.de_sim_zone_relations(Pointer, zoneText, &relations));
                return new ZoneRelations(relations);
            }
        }

        /// <summary>The zone that one of the document's named mappings gives for a zone.</summary>
        public string MappedZone(string mapping, string zone)
        {
            fixed (byte* mappingText = Interop.Utf8(mapping, nameof(mapping)))
            fixed (byte* zoneText = Interop.Utf8(zone, nameof(zone)))
            {
                var found = default(byte);
                var mapped = default(byte*);
                Interop.Check(Native.de_sim_mapped_zone(Pointer, mappingText, zoneText, &found,
                    &mapped));
                return found != 0 ? Interop.Text(mapped) : null;
            }
        }

        // The simulation

        public Simulation(RoadNetwork network, Frame? frame = null, ulong seed = 1,
            long threads = 1)
        {
            var options = default(NativeSimOptions);
            options.Size = (uint)sizeof(NativeSimOptions);
            options.Frame = frame ?? DrivEngine.Frame.Native;
            options.Seed = seed;
            options.Threads = threads;
            var sim = default(IntPtr);
            Interop.Check(Native.de_sim_create(PointerOf(network, nameof(network)), &options,
                &sim));
            Pointer = sim;
        }

        /// <summary>It starts with no region loaded, and asks for them with events.</summary>
        public Simulation(Manifest manifest, Frame? frame = null, ulong seed = 1, long threads = 1)
        {
            var options = default(NativeSimOptions);
            options.Size = (uint)sizeof(NativeSimOptions);
            options.Frame = frame ?? DrivEngine.Frame.Native;
            options.Seed = seed;
            options.Threads = threads;
            var sim = default(IntPtr);
            Interop.Check(Native.de_sim_create_streamed(PointerOf(manifest, nameof(manifest)),
                &options, &sim));
            Pointer = sim;
        }

        internal override Status Destroy(IntPtr pointer)
        {
            return Native.de_sim_destroy(pointer);
        }

        public Frame Frame()
        {
            var frame = default(Frame);
            Interop.Check(Native.de_sim_frame(Pointer, &frame));
            return frame;
        }

        /// <summary>Move the frame's origin to this point of the map, in metres. No car notices.
        /// Shift your own bodies and obstacles with it before you next write them.</summary>
        public void SetOrigin(Vec3 origin)
        {
            Interop.Check(Native.de_sim_set_origin(Pointer, &origin));
        }

        // The frame: gather. One bad row refuses them all.

        /// <summary>Say where the physical cars are.</summary>
        public void WriteTransforms(ReadOnlySpan<CarTransform> transforms)
        {
            fixed (CarTransform* transformsStart = &MemoryMarshal.GetReference(transforms))
            {
                Interop.Check(Native.de_sim_write_transforms(Pointer, transformsStart,
                    (UIntPtr)transforms.Length));
            }
        }

        /// <summary>Then, where the trailers of physical lorries are. One that is left out follows
        /// its tractor.</summary>
        public void WriteTrailers(ReadOnlySpan<CarTransform> transforms)
        {
            fixed (CarTransform* transformsStart = &MemoryMarshal.GetReference(transforms))
            {
                Interop.Check(Native.de_sim_write_trailers(Pointer, transformsStart,
                    (UIntPtr)transforms.Length));
            }
        }

        /// <summary>This and the next two each replace the list before.</summary>
        public void WriteObstacles(ReadOnlySpan<Obstacle> obstacles)
        {
            fixed (Obstacle* obstaclesStart = &MemoryMarshal.GetReference(obstacles))
            {
                Interop.Check(Native.de_sim_write_obstacles(Pointer, obstaclesStart,
                    (UIntPtr)obstacles.Length));
            }
        }

        public void WriteViewers(ReadOnlySpan<Viewer> viewers)
        {
            fixed (Viewer* viewersStart = &MemoryMarshal.GetReference(viewers))
            {
                Interop.Check(Native.de_sim_write_viewers(Pointer, viewersStart,
                    (UIntPtr)viewers.Length));
            }
        }

        /// <summary>Say where bodies have something to stand on. With no tiles, that is
        /// nowhere.</summary>
        public void WriteGround(ReadOnlySpan<GroundTile> tiles)
        {
            fixed (GroundTile* tilesStart = &MemoryMarshal.GetReference(tiles))
            {
                Interop.Check(Native.de_sim_write_ground(Pointer, tilesStart,
                    (UIntPtr)tiles.Length));
            }
        }

        /// <summary>Forget the tiles, as at the start.</summary>
        public void SetGroundEverywhere()
        {
            Interop.Check(Native.de_sim_set_ground_everywhere(Pointer));
        }

        /// <summary>Report the touches that began since the last step. Their drivers brake for 1.5
        /// s.</summary>
        public void WriteContacts(ReadOnlySpan<Contact> contacts)
        {
            fixed (Contact* contactsStart = &MemoryMarshal.GetReference(contacts))
            {
                Interop.Check(Native.de_sim_write_contacts(Pointer, contactsStart,
                    (UIntPtr)contacts.Length));
            }
        }

        /// <summary>The same with their strengths; use one call or the other. Nobody brakes for a
        /// scrape, of less than 1 m/s, and a crash stops a driver for up to 4 s.</summary>
        public void WriteImpacts(ReadOnlySpan<Impact> impacts)
        {
            fixed (Impact* impactsStart = &MemoryMarshal.GetReference(impacts))
            {
                Interop.Check(Native.de_sim_write_impacts(Pointer, impactsStart,
                    (UIntPtr)impacts.Length));
            }
        }

        // The frame: step

        /// <summary>Advance by <c>dt</c> seconds. A long step is subdivided, and clamped to one
        /// second.</summary>
        public void Step(double dt)
        {
            Interop.Check(Native.de_sim_step(Pointer, dt));
        }

        // The frame: scatter. Each read fills the start of a buffer, and sets `count`.

        public Capacities Capacities()
        {
            var capacities = default(Capacities);
            capacities.Size = (uint)sizeof(Capacities);
            Interop.Check(Native.de_sim_capacities(Pointer, &capacities));
            return capacities;
        }

        /// <summary>Those of every physical car but the players', in a steady order.</summary>
        public int ReadControls(Span<Controls> buffer)
        {
            fixed (Controls* bufferStart = &MemoryMarshal.GetReference(buffer))
            {
                UIntPtr count;
                Interop.Check(Native.de_sim_read_controls(Pointer, bufferStart,
                    (UIntPtr)buffer.Length, &count));
                return (int)count;
            }
        }

        public int ReadCars(Span<CarState> buffer)
        {
            fixed (CarState* bufferStart = &MemoryMarshal.GetReference(buffer))
            {
                UIntPtr count;
                Interop.Check(Native.de_sim_read_cars(Pointer, bufferStart, (UIntPtr)buffer.Length,
                    &count));
                return (int)count;
            }
        }

        /// <summary>The cars whose centres lie in an area.</summary>
        public int ReadCarsIn(Area area, Span<CarState> buffer)
        {
            fixed (CarState* bufferStart = &MemoryMarshal.GetReference(buffer))
            {
                UIntPtr count;
                Interop.Check(Native.de_sim_read_cars_in(Pointer, &area, bufferStart,
                    (UIntPtr)buffer.Length, &count));
                return (int)count;
            }
        }

        /// <summary>Every light, in order of lane.</summary>
        public int ReadSignals(Span<SignalState> buffer)
        {
            fixed (SignalState* bufferStart = &MemoryMarshal.GetReference(buffer))
            {
                UIntPtr count;
                Interop.Check(Native.de_sim_read_signals(Pointer, bufferStart,
                    (UIntPtr)buffer.Length, &count));
                return (int)count;
            }
        }

        /// <summary>Take the oldest events. Those that do not fit wait for the next call.</summary>
        public int ReadEvents(Span<TrafficEvent> buffer)
        {
            fixed (TrafficEvent* bufferStart = &MemoryMarshal.GetReference(buffer))
            {
                UIntPtr count;
                Interop.Check(Native.de_sim_read_events(Pointer, bufferStart,
                    (UIntPtr)buffer.Length, &count));
                return (int)count;
            }
        }

        // Diagnostics: how things stand, and why

        public Stats Stats()
        {
            var stats = default(Stats);
            stats.Size = (uint)sizeof(Stats);
            Interop.Check(Native.de_sim_stats(Pointer, &stats));
            return stats;
        }

        /// <summary>How many events were lost by being left unread for too long. None of them
        /// needed an answer.</summary>
        public long DroppedEvents()
        {
            var dropped = default(long);
            Interop.Check(Native.de_sim_dropped_events(Pointer, &dropped));
            return dropped;
        }

        /// <summary>Equal for equal baked bytes and inputs, on any machine with this version, in
        /// any language.</summary>
        public string StateHash()
        {
            var hash = default(byte*);
            Interop.Check(Native.de_sim_state_hash(Pointer, &hash));
            return Interop.Text(hash);
        }

        /// <summary>What a driver is doing, why, and for whom it waits. The shape may
        /// change.</summary>
        public string Explain(long car)
        {
            var json = default(byte*);
            Interop.Check(Native.de_sim_explain(Pointer, car, &json));
            return Interop.Text(json);
        }

        // Cars, one at a time. An id is never used again.

        /// <summary>The vehicle that the population uses for a class.</summary>
        public VehicleSpec StandardSpec(VehicleClass vehicleClass)
        {
            var spec = default(VehicleSpec);
            spec.Size = (uint)sizeof(VehicleSpec);
            Interop.Check(Native.de_sim_standard_spec(Pointer, vehicleClass, &spec));
            return spec;
        }

        /// <summary>Add a car, if there is room for it. <c>spec</c> may be <c>null</c>: a standard
        /// car.</summary>
        public long? Spawn(LanePlace place, VehicleSpec? spec = null,
            Physical physical = Physical.ByBudget, double speed = 0)
        {
            var specValue = spec.GetValueOrDefault();
            specValue.Size = (uint)sizeof(VehicleSpec);
            var options = default(NativeSpawnOptions);
            options.Size = (uint)sizeof(NativeSpawnOptions);
            options.Physical = physical;
            options.Speed = speed;
            var found = default(byte);
            var car = default(long);
            Interop.Check(Native.de_sim_spawn(Pointer, &place, spec.HasValue ? &specValue : null,
                &options, &found, &car));
            return found != 0 ? car : (long?)null;
        }

        /// <summary>Start driving a body that the host already has. <c>spec</c> may be <c>null</c>:
        /// a standard car.</summary>
        public long Adopt(BodyTransform transform, VehicleSpec? spec = null)
        {
            var specValue = spec.GetValueOrDefault();
            specValue.Size = (uint)sizeof(VehicleSpec);
            var car = default(long);
            Interop.Check(Native.de_sim_adopt(Pointer, &transform,
                spec.HasValue ? &specValue : null, &car));
            return car;
        }

        /// <summary>An ambient car is replaced elsewhere.</summary>
        public void Remove(long car)
        {
            Interop.Check(Native.de_sim_remove(Pointer, car));
        }

        public void SetPhysical(long car, Physical physical)
        {
            Interop.Check(Native.de_sim_set_physical(Pointer, car, physical));
        }

        /// <summary>Whether <c>BodyWanted</c> or <c>RecoveryWanted</c> still holds. It takes a
        /// stale id too.</summary>
        public bool WantsBody(long car)
        {
            var wantsBody = default(byte);
            Interop.Check(Native.de_sim_wants_body(Pointer, car, &wantsBody));
            return wantsBody != 0;
        }

        /// <summary>Answer either, before the next gather: a body now stands at
        /// <c>Simulation.TransformOf</c> the car.</summary>
        public void ConfirmBody(long car)
        {
            Interop.Check(Native.de_sim_confirm_body(Pointer, car));
        }

        /// <summary>Answer either with no: the car stays kinematic, or its body stays where it
        /// was.</summary>
        public void RefuseBody(long car)
        {
            Interop.Check(Native.de_sim_refuse_body(Pointer, car));
        }

        public bool HasCar(long car)
        {
            var hasCar = default(byte);
            Interop.Check(Native.de_sim_has_car(Pointer, car, &hasCar));
            return hasCar != 0;
        }

        public VehicleSpec SpecOf(long car)
        {
            var spec = default(VehicleSpec);
            spec.Size = (uint)sizeof(VehicleSpec);
            Interop.Check(Native.de_sim_spec_of(Pointer, car, &spec));
            return spec;
        }

        public CarState StateOf(long car)
        {
            var state = default(CarState);
            Interop.Check(Native.de_sim_state_of(Pointer, car, &state));
            return state;
        }

        public BodyTransform TransformOf(long car)
        {
            var transform = default(BodyTransform);
            Interop.Check(Native.de_sim_transform_of(Pointer, car, &transform));
            return transform;
        }

        /// <summary>Where to put an articulated lorry's trailer, when its tractor goes to
        /// <c>Simulation.TransformOf</c>.</summary>
        public BodyTransform TrailerTransformOf(long car)
        {
            var transform = default(BodyTransform);
            Interop.Check(Native.de_sim_trailer_transform_of(Pointer, car, &transform));
            return transform;
        }

        /// <summary>A row for each trailer, with the id and the lamps of its tractor.</summary>
        public CarState[] Trailers()
        {
            CarState* trailers;
            UIntPtr count;
            Interop.Check(Native.de_sim_trailers(Pointer, &trailers, &count));
            return Interop.Copy<CarState>(trailers, count);
        }

        /// <summary>A row for each trailer, with the id and the lamps of its tractor. It copies
        /// into <c>buffer</c>, and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<CarState> Trailers(ref CarState[] buffer)
        {
            CarState* trailers;
            UIntPtr count;
            Interop.Check(Native.de_sim_trailers(Pointer, &trailers, &count));
            return Interop.Copy(trailers, count, ref buffer);
        }

        public Personality PersonalityOf(long car)
        {
            var personality = default(Personality);
            personality.Size = (uint)sizeof(Personality);
            Interop.Check(Native.de_sim_personality_of(Pointer, car, &personality));
            return personality;
        }

        public void SetPersonality(long car, Personality personality)
        {
            personality.Size = (uint)sizeof(Personality);
            Interop.Check(Native.de_sim_set_personality(Pointer, car, &personality));
        }

        /// <summary>Send a car to a place. <c>Arrived</c> or <c>NoRoute</c> follows. With
        /// <c>stop</c> it then stays parked, and traffic goes round it, until this is called again.
        /// <c>null</c> lets it wander again.</summary>
        public void SetDestination(long car, LanePlace? place, bool stop)
        {
            var placeValue = place.GetValueOrDefault();
            Interop.Check(Native.de_sim_set_destination(Pointer, car,
                place.HasValue ? &placeValue : null, Interop.Byte(stop)));
        }

        public RouteState RouteState(long car)
        {
            var state = default(RouteState);
            Interop.Check(Native.de_sim_route_state(Pointer, car, &state));
            return state;
        }

        // Tasks: each ends with exactly one TASK_ENDED, whose cause says how it went

        /// <summary>Tell a driver what to do, in place of any task or destination that it
        /// has.</summary>
        public void SetTask(long car, DriverTask task)
        {
            task.Size = (uint)sizeof(DriverTask);
            Interop.Check(Native.de_sim_set_task(Pointer, car, &task));
        }

        /// <summary>Give a driver the task of passing up to 4,096 points in order, each on its
        /// nearest road.</summary>
        public void DriveWaypoints(long car, ReadOnlySpan<Vec3> waypoints, bool loops, bool stops)
        {
            fixed (Vec3* waypointsStart = &MemoryMarshal.GetReference(waypoints))
            {
                Interop.Check(Native.de_sim_drive_waypoints(Pointer, car, waypointsStart,
                    (UIntPtr)waypoints.Length, Interop.Byte(loops), Interop.Byte(stops)));
            }
        }

        /// <summary>The same along the lanes of a route, up to <c>end</c> on the last. <c>null</c>
        /// is that lane's end.</summary>
        public void DriveRoute(long car, ReadOnlySpan<long> lanes, double? end, bool loops,
            bool stops)
        {
            fixed (long* lanesStart = &MemoryMarshal.GetReference(lanes))
            {
                var endValue = end.GetValueOrDefault();
                Interop.Check(Native.de_sim_drive_route(Pointer, car, lanesStart,
                    (UIntPtr)lanes.Length, end.HasValue ? &endValue : null, Interop.Byte(loops),
                    Interop.Byte(stops)));
            }
        }

        /// <summary>Say where the target of a car's task now is. If it has no such task, nothing
        /// happens.</summary>
        public void MoveTarget(long car, Vec3 position, Vec3 velocity)
        {
            Interop.Check(Native.de_sim_move_target(Pointer, car, &position, &velocity));
        }

        /// <summary>End a car's task, if it has one, and let it wander.</summary>
        public void CancelTask(long car)
        {
            Interop.Check(Native.de_sim_cancel_task(Pointer, car));
        }

        public TaskState? TaskOf(long car)
        {
            var found = default(byte);
            var state = default(TaskState);
            state.Size = (uint)sizeof(TaskState);
            Interop.Check(Native.de_sim_task_of(Pointer, car, &found, &state));
            return found != 0 ? state : (TaskState?)null;
        }

        /// <summary>As you have set it. A siren, a pursuit or a panic may allow more.</summary>
        public Conduct ConductOf(long car)
        {
            var conduct = default(Conduct);
            conduct.Size = (uint)sizeof(Conduct);
            Interop.Check(Native.de_sim_conduct_of(Pointer, car, &conduct));
            return conduct;
        }

        /// <summary>Say how fast a driver goes and which rules it may break, whatever its
        /// task.</summary>
        public void SetConduct(long car, Conduct conduct)
        {
            conduct.Size = (uint)sizeof(Conduct);
            Interop.Check(Native.de_sim_set_conduct(Pointer, car, &conduct));
        }

        /// <summary>Frighten the drivers and the people in an area, as gunfire at its centre
        /// would.</summary>
        public void ReportThreat(Area area)
        {
            Interop.Check(Native.de_sim_report_threat(Pointer, &area));
        }

        /// <summary>Let the drivers ahead of the player's car hear its horn.</summary>
        public void SoundHorn(GroundPose pose)
        {
            Interop.Check(Native.de_sim_sound_horn(Pointer, &pose));
        }

        // Gates: tolls, barriers and drawbridges, before which cars queue

        /// <summary>There may be 256.</summary>
        public long AddGate(Area area, bool isOpen)
        {
            var gate = default(long);
            Interop.Check(Native.de_sim_add_gate(Pointer, &area, Interop.Byte(isOpen), &gate));
            return gate;
        }

        /// <summary>Cars that are inside a gate as it closes, or too near to stop, drive
        /// on.</summary>
        public void SetGateOpen(long gate, bool isOpen)
        {
            Interop.Check(Native.de_sim_set_gate_open(Pointer, gate, Interop.Byte(isOpen)));
        }

        public void RemoveGate(long gate)
        {
            Interop.Check(Native.de_sim_remove_gate(Pointer, gate));
        }

        /// <summary>Whether a barrier may come down, and who waits for it to rise.</summary>
        public GateState GateState(long gate)
        {
            var state = default(GateState);
            state.Size = (uint)sizeof(GateState);
            Interop.Check(Native.de_sim_gate_state(Pointer, gate, &state));
            return state;
        }

        // People: there are none until you ask for some

        /// <summary>Keep <c>count</c> ambient people on the pavements: round the viewers, if there
        /// are any. <c>reach</c> is how far from a viewer you draw them, from 30 m to 2 km.
        /// <c>null</c> is 150 m.</summary>
        public void PopulatePeople(long count, double? reach = null)
        {
            var reachValue = reach.GetValueOrDefault();
            Interop.Check(Native.de_sim_populate_people(Pointer, count,
                reach.HasValue ? &reachValue : null));
        }

        /// <summary>Everybody.</summary>
        public int ReadPeople(Span<PersonState> buffer)
        {
            fixed (PersonState* bufferStart = &MemoryMarshal.GetReference(buffer))
            {
                UIntPtr count;
                Interop.Check(Native.de_sim_read_people(Pointer, bufferStart,
                    (UIntPtr)buffer.Length, &count));
                return (int)count;
            }
        }

        /// <summary>The lights of every crossing that has some, in order of walkway.</summary>
        public int ReadWalkSignals(Span<WalkSignalState> buffer)
        {
            fixed (WalkSignalState* bufferStart = &MemoryMarshal.GetReference(buffer))
            {
                UIntPtr count;
                Interop.Check(Native.de_sim_read_walk_signals(Pointer, bufferStart,
                    (UIntPtr)buffer.Length, &count));
                return (int)count;
            }
        }

        /// <summary>Stand a person of your own on the nearest pavement, if there is one within 50
        /// m. It walks at <c>pace</c>, or with <c>null</c> at one of its own.</summary>
        public long? AddPerson(Vec3 position, double? pace = null)
        {
            var paceValue = pace.GetValueOrDefault();
            var found = default(byte);
            var person = default(long);
            Interop.Check(Native.de_sim_add_person(Pointer, &position,
                pace.HasValue ? &paceValue : null, &found, &person));
            return found != 0 ? person : (long?)null;
        }

        /// <summary>For an ambient one, another will come.</summary>
        public void RemovePerson(long person)
        {
            Interop.Check(Native.de_sim_remove_person(Pointer, person));
        }

        /// <summary>Have a person walk to the pavement nearest to a point and stand there; or with
        /// <c>null</c>, stroll. If no way leads there, nothing changes. One that you have sent
        /// somewhere is no longer ambient.</summary>
        public bool SendPerson(long person, Vec3? position = null)
        {
            var positionValue = position.GetValueOrDefault();
            var isSent = default(byte);
            Interop.Check(Native.de_sim_send_person(Pointer, person,
                position.HasValue ? &positionValue : null, &isSent));
            return isSent != 0;
        }

        /// <summary>Move a person yourself, as for a ragdoll. Call it again whenever the pose
        /// changes.</summary>
        public void TakeOverPerson(long person, GroundPose pose)
        {
            Interop.Check(Native.de_sim_take_over_person(Pointer, person, &pose));
        }

        /// <summary>Let a person whom you have taken over walk on, from where you left
        /// it.</summary>
        public void HandBackPerson(long person)
        {
            Interop.Check(Native.de_sim_hand_back_person(Pointer, person));
        }

        // Kerbside: parked cars, and buses on their lines

        /// <summary>Keep a share of the parking bays filled, from 0 to 1: round the viewers, if
        /// there are any. <c>reach</c> is how far from a viewer you draw parked cars, from 30 m to
        /// 2 km. <c>null</c> is 200 m.</summary>
        public void PopulateBays(double share, double? reach = null)
        {
            var reachValue = reach.GetValueOrDefault();
            Interop.Check(Native.de_sim_populate_bays(Pointer, share,
                reach.HasValue ? &reachValue : null));
        }

        /// <summary>Keep <c>count</c> buses in service, shared among the lines.</summary>
        public void PopulateBusLines(long count)
        {
            Interop.Check(Native.de_sim_populate_bus_lines(Pointer, count));
        }

        /// <summary>Nothing is found for a vehicle that is on no line.</summary>
        public BusState? BusOf(long car)
        {
            var found = default(byte);
            var state = default(BusState);
            Interop.Check(Native.de_sim_bus_of(Pointer, car, &found, &state));
            return found != 0 ? state : (BusState?)null;
        }

        // The population

        /// <summary>Keep <c>count</c> ambient cars on the road, and spend up to <c>physical</c>
        /// bodies. With viewers the cars are kept round them, and the nearest get the bodies.
        /// Without, they are spread over the map.</summary>
        public void Populate(long count, long physical)
        {
            Interop.Check(Native.de_sim_populate(Pointer, count, physical));
        }

        /// <summary>Keep so many cars on each km of lane, within that count. It may be <c>null</c>:
        /// spend the count.</summary>
        public void SetDensity(double? carsPerKm = null)
        {
            var carsPerKmValue = carsPerKm.GetValueOrDefault();
            Interop.Check(Native.de_sim_set_density(Pointer,
                carsPerKm.HasValue ? &carsPerKmValue : null));
        }

        /// <summary>Spread the ambient cars afresh round the viewers, in view too: for a cut or a
        /// load.</summary>
        public void Repopulate()
        {
            Interop.Check(Native.de_sim_repopulate(Pointer));
        }

        public Ranges Ranges()
        {
            var ranges = default(Ranges);
            ranges.Size = (uint)sizeof(Ranges);
            Interop.Check(Native.de_sim_ranges(Pointer, &ranges));
            return ranges;
        }

        public void SetRanges(Ranges ranges)
        {
            ranges.Size = (uint)sizeof(Ranges);
            Interop.Check(Native.de_sim_set_ranges(Pointer, &ranges));
        }

        /// <summary>How many bodies of a class's standard spec cover the budget, whatever comes
        /// near.</summary>
        public long PoolSize(VehicleClass vehicleClass)
        {
            var bodies = default(long);
            Interop.Check(Native.de_sim_pool_size(Pointer, vehicleClass, &bodies));
            return bodies;
        }

        // Catalogue: the host's own vehicle types, as ambient cars and as responders

        /// <summary>Put a spec into the catalogue, under its <c>VehicleType</c>. Cars keep the spec
        /// that they have.</summary>
        public void SetVehicleType(VehicleSpec spec)
        {
            spec.Size = (uint)sizeof(VehicleSpec);
            Interop.Check(Native.de_sim_set_vehicle_type(Pointer, &spec));
        }

        public VehicleSpec TypeSpec(long vehicleType)
        {
            var spec = default(VehicleSpec);
            spec.Size = (uint)sizeof(VehicleSpec);
            Interop.Check(Native.de_sim_type_spec(Pointer, vehicleType, &spec));
            return spec;
        }

        /// <summary>Say which types new ambient cars and responders have. With none, the standard
        /// vehicles come.</summary>
        public void SetMix(ReadOnlySpan<Weight> weights)
        {
            fixed (Weight* weightsStart = &MemoryMarshal.GetReference(weights))
            {
                Interop.Check(Native.de_sim_set_mix(Pointer, weightsStart,
                    (UIntPtr)weights.Length));
            }
        }

        /// <summary>The same for those that appear in one of the map's zones.</summary>
        public void SetZoneMix(string zone, ReadOnlySpan<Weight> weights)
        {
            fixed (byte* zoneText = Interop.Utf8(zone, nameof(zone)))
            fixed (Weight* weightsStart = &MemoryMarshal.GetReference(weights))
            {
                Interop.Check(Native.de_sim_set_zone_mix(Pointer, zoneText, weightsStart,
                    (UIntPtr)weights.Length));
            }
        }

        /// <summary>Have 0 to 100 times as many cars appear on each km of lane in one of the map's
        /// zones.</summary>
        public void SetZoneDensity(string zone, double factor)
        {
            fixed (byte* zoneText = Interop.Utf8(zone, nameof(zone)))
            {
                Interop.Check(Native.de_sim_set_zone_density(Pointer, zoneText, factor));
            }
        }

        /// <summary>For each type in the catalogue, whatever comes near.</summary>
        public PoolSize[] PoolSizes()
        {
            PoolSize* sizes;
            UIntPtr count;
            Interop.Check(Native.de_sim_pool_sizes(Pointer, &sizes, &count));
            return Interop.Copy<PoolSize>(sizes, count);
        }

        /// <summary>For each type in the catalogue, whatever comes near. It copies into
        /// <c>buffer</c>, and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<PoolSize> PoolSizes(ref PoolSize[] buffer)
        {
            PoolSize* sizes;
            UIntPtr count;
            Interop.Check(Native.de_sim_pool_sizes(Pointer, &sizes, &count));
            return Interop.Copy(sizes, count, ref buffer);
        }

        /// <summary>Every car, in the order of <c>Simulation.ReadCars</c>.</summary>
        public CarDetail[] CarDetails()
        {
            CarDetail* details;
            UIntPtr count;
            Interop.Check(Native.de_sim_car_details(Pointer, &details, &count));
            return Interop.Copy<CarDetail>(details, count);
        }

        /// <summary>Every car, in the order of <c>Simulation.ReadCars</c>. It copies into
        /// <c>buffer</c>, and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<CarDetail> CarDetails(ref CarDetail[] buffer)
        {
            CarDetail* details;
            UIntPtr count;
            Interop.Check(Native.de_sim_car_details(Pointer, &details, &count));
            return Interop.Copy(details, count, ref buffer);
        }

        /// <summary>The cars in an area, in the order of <c>Simulation.ReadCarsIn</c>.</summary>
        public CarDetail[] CarDetailsIn(Area area)
        {
            CarDetail* details;
            UIntPtr count;
            Interop.Check(Native.de_sim_car_details_in(Pointer, &area, &details, &count));
            return Interop.Copy<CarDetail>(details, count);
        }

        /// <summary>The cars in an area, in the order of <c>Simulation.ReadCarsIn</c>. It copies
        /// into <c>buffer</c>, and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<CarDetail> CarDetailsIn(Area area, ref CarDetail[] buffer)
        {
            CarDetail* details;
            UIntPtr count;
            Interop.Check(Native.de_sim_car_details_in(Pointer, &area, &details, &count));
            return Interop.Copy(details, count, ref buffer);
        }

        // Weather: what drivers allow for. It changes nothing in the host's physics.

        /// <summary>For wherever no weather zone lies.</summary>
        public void SetWeather(Weather weather)
        {
            weather.Size = (uint)sizeof(Weather);
            Interop.Check(Native.de_sim_set_weather(Pointer, &weather));
        }

        /// <summary>Lay other weather over an area. There may be 64 such zones, and the latest lies
        /// on top.</summary>
        public long AddWeatherZone(Area area, Weather weather)
        {
            weather.Size = (uint)sizeof(Weather);
            var zone = default(long);
            Interop.Check(Native.de_sim_add_weather_zone(Pointer, &area, &weather, &zone));
            return zone;
        }

        public void RemoveWeatherZone(long zone)
        {
            Interop.Check(Native.de_sim_remove_weather_zone(Pointer, zone));
        }

        public Weather WeatherAt(Vec3 point)
        {
            var weather = default(Weather);
            weather.Size = (uint)sizeof(Weather);
            Interop.Check(Native.de_sim_weather_at(Pointer, &point, &weather));
            return weather;
        }

        // The population: a designer's verbs

        /// <summary>Remove the ambient cars in an area, in view too.</summary>
        public long ClearArea(Area area)
        {
            var removed = default(long);
            Interop.Check(Native.de_sim_clear_area(Pointer, &area, &removed));
            return removed;
        }

        /// <summary>Keep an ambient car from being recycled or cleared. Other cars never
        /// are.</summary>
        public void SetProtected(long car, bool isProtected)
        {
            Interop.Check(Native.de_sim_set_protected(Pointer, car, Interop.Byte(isProtected)));
        }

        /// <summary>Say that no camera can see a car, such as behind a wall, until you say
        /// otherwise.</summary>
        public void SetHidden(long car, bool isHidden)
        {
            Interop.Check(Native.de_sim_set_hidden(Pointer, car, Interop.Byte(isHidden)));
        }

        /// <summary>Keep traffic off the lanes through an area. Cars inside drive out; one sent
        /// there still goes.</summary>
        public long CloseArea(Area area)
        {
            var closure = default(long);
            Interop.Check(Native.de_sim_close_area(Pointer, &area, &closure));
            return closure;
        }

        public void OpenArea(long closure)
        {
            Interop.Check(Native.de_sim_open_area(Pointer, closure));
        }

        /// <summary>Lower the speed limit in an area. There may be 64 such zones.</summary>
        public long AddSpeedZone(Area area, double limit)
        {
            var zone = default(long);
            Interop.Check(Native.de_sim_add_speed_zone(Pointer, &area, limit, &zone));
            return zone;
        }

        public void RemoveSpeedZone(long zone)
        {
            Interop.Check(Native.de_sim_remove_speed_zone(Pointer, zone));
        }

        /// <summary>The lowest limit of the speed zones that hold a point.</summary>
        public double? SpeedZoneLimit(Vec3 point)
        {
            var found = default(byte);
            var limit = default(double);
            Interop.Check(Native.de_sim_speed_zone_limit(Pointer, &point, &found, &limit));
            return found != 0 ? limit : (double?)null;
        }

        // Readiness: the first thing that keeps a car out of traffic

        /// <summary>It takes a stale id too.</summary>
        public Readiness Readiness(long car)
        {
            var readiness = default(Readiness);
            Interop.Check(Native.de_sim_readiness(Pointer, car, &readiness));
            return readiness;
        }

        public ReadinessSummary ReadinessSummary()
        {
            var summary = default(ReadinessSummary);
            summary.Size = (uint)sizeof(ReadinessSummary);
            Interop.Check(Native.de_sim_readiness_summary(Pointer, &summary));
            return summary;
        }

        /// <summary>While it is off, every car pulls up and stands, and none is added or
        /// recycled.</summary>
        public void SetTrafficEnabled(bool enabled)
        {
            Interop.Check(Native.de_sim_set_traffic_enabled(Pointer, Interop.Byte(enabled)));
        }

        /// <summary>Make a car a dormant prop that traffic goes round, or wake it.</summary>
        public void SetDummy(long car, bool dummy)
        {
            Interop.Check(Native.de_sim_set_dummy(Pointer, car, Interop.Byte(dummy)));
        }

        public void SetDriverSeated(long car, bool seated)
        {
            Interop.Check(Native.de_sim_set_driver_seated(Pointer, car, Interop.Byte(seated)));
        }

        /// <summary>A player's car gets a body. Traffic avoids it, as long as the host writes its
        /// transform.</summary>
        public void SetCommandSource(long car, CommandSource source)
        {
            Interop.Check(Native.de_sim_set_command_source(Pointer, car, source));
        }

        // Signals, and junctions. A light is named by the connector that it governs.

        /// <summary>By junction, and then in order of right of way.</summary>
        public JunctionMember[] JunctionMembers()
        {
            JunctionMember* members;
            UIntPtr count;
            Interop.Check(Native.de_sim_junction_members(Pointer, &members, &count));
            return Interop.Copy<JunctionMember>(members, count);
        }

        /// <summary>By junction, and then in order of right of way. It copies into <c>buffer</c>,
        /// and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<JunctionMember> JunctionMembers(ref JunctionMember[] buffer)
        {
            JunctionMember* members;
            UIntPtr count;
            Interop.Check(Native.de_sim_junction_members(Pointer, &members, &count));
            return Interop.Copy(members, count, ref buffer);
        }

        /// <summary>Set the clock that fixed-time plans run by. Equal clocks give equal
        /// lights.</summary>
        public void SetClock(double seconds)
        {
            Interop.Check(Native.de_sim_set_clock(Pointer, seconds));
        }

        /// <summary>Close a rail crossing.</summary>
        public void AnnounceTrain(long junction, Train train)
        {
            Interop.Check(Native.de_sim_announce_train(Pointer, junction, &train));
        }

        /// <summary>What the drivers' stop policy says to a vehicle of the host's own. It changes
        /// nothing.</summary>
        public Advice Advise(long light, Approach approach)
        {
            var advice = default(Advice);
            Interop.Check(Native.de_sim_advise(Pointer, light, &approach, &advice));
            return advice;
        }

        /// <summary>Show a colour whatever the phase. Drivers obey the phase. <c>null</c> ends the
        /// override.</summary>
        public void OverrideLight(long light, Colour? colour = null)
        {
            var colourValue = colour.GetValueOrDefault();
            Interop.Check(Native.de_sim_override_light(Pointer, light,
                colour.HasValue ? &colourValue : null));
        }

        /// <summary>Say which bulbs are broken.</summary>
        public void SetLightDamage(long light, Bulb bulbs)
        {
            Interop.Check(Native.de_sim_set_light_damage(Pointer, light, bulbs));
        }

        /// <summary>Set the lights' brightness, and the hour that the mixes of vehicle types go
        /// by.</summary>
        public void SetDaylight(Daylight daylight)
        {
            Interop.Check(Native.de_sim_set_daylight(Pointer, &daylight));
        }

        // Dispatch: incidents ask for responders, who are found or brought in, and sent

        /// <summary>Open an incident, or hear why not. A fire near another joins that one's
        /// cluster.</summary>
        public Admission ReportIncident(Incident report)
        {
            report.Size = (uint)sizeof(Incident);
            var admission = default(Admission);
            Interop.Check(Native.de_sim_report_incident(Pointer, &report, &admission));
            return admission;
        }

        /// <summary>Say how things stand now. A level of 0 resolves it, if it is not a scripted
        /// one.</summary>
        public void UpdateIncident(long incident, Incident report)
        {
            report.Size = (uint)sizeof(Incident);
            Interop.Check(Native.de_sim_update_incident(Pointer, incident, &report));
        }

        public void CancelIncident(long incident)
        {
            Interop.Check(Native.de_sim_cancel_incident(Pointer, incident));
        }

        /// <summary>The open incidents: this simulation's, the oldest first, and then the mirrored
        /// ones.</summary>
        public IncidentState[] Incidents()
        {
            IncidentState* incidents;
            UIntPtr count;
            Interop.Check(Native.de_sim_incidents(Pointer, &incidents, &count));
            return Interop.Copy<IncidentState>(incidents, count);
        }

        /// <summary>The open incidents: this simulation's, the oldest first, and then the mirrored
        /// ones. It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<IncidentState> Incidents(ref IncidentState[] buffer)
        {
            IncidentState* incidents;
            UIntPtr count;
            Interop.Check(Native.de_sim_incidents(Pointer, &incidents, &count));
            return Interop.Copy(incidents, count, ref buffer);
        }

        /// <summary>This simulation's come first. A completed one stays in the list for five
        /// seconds.</summary>
        public Assignment[] Assignments()
        {
            Assignment* assignments;
            UIntPtr count;
            Interop.Check(Native.de_sim_assignments(Pointer, &assignments, &count));
            return Interop.Copy<Assignment>(assignments, count);
        }

        /// <summary>This simulation's come first. A completed one stays in the list for five
        /// seconds. It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<Assignment> Assignments(ref Assignment[] buffer)
        {
            Assignment* assignments;
            UIntPtr count;
            Interop.Check(Native.de_sim_assignments(Pointer, &assignments, &count));
            return Interop.Copy(assignments, count, ref buffer);
        }

        /// <summary>The vehicle that dispatch brings in. Any car whose spec has a service may be
        /// sent.</summary>
        public VehicleSpec ResponderSpec(Service service)
        {
            var spec = default(VehicleSpec);
            spec.Size = (uint)sizeof(VehicleSpec);
            Interop.Check(Native.de_sim_responder_spec(Pointer, service, &spec));
            return spec;
        }

        /// <summary>How many vehicles dispatch may bring in, beside those that the host has
        /// added.</summary>
        public Responders Fleet()
        {
            var fleet = default(Responders);
            Interop.Check(Native.de_sim_fleet(Pointer, &fleet));
            return fleet;
        }

        public void SetFleet(Responders fleet)
        {
            Interop.Check(Native.de_sim_set_fleet(Pointer, &fleet));
        }

        /// <summary>A row of the table that turns a wanted level, from 1 to 5, into
        /// demand.</summary>
        public WantedResponse WantedResponse(int level)
        {
            var response = default(WantedResponse);
            response.Size = (uint)sizeof(WantedResponse);
            Interop.Check(Native.de_sim_wanted_response(Pointer, level, &response));
            return response;
        }

        public void SetWantedResponse(int level, WantedResponse response)
        {
            response.Size = (uint)sizeof(WantedResponse);
            Interop.Check(Native.de_sim_set_wanted_response(Pointer, level, &response));
        }

        /// <summary>Work any car's beacons and siren. Dispatch works those of the cars that it
        /// sends.</summary>
        public void SetAlarm(long car, Alarm alarm)
        {
            Interop.Check(Native.de_sim_set_alarm(Pointer, car, alarm));
        }

        /// <summary>Give this simulation its number, below 2^20, among those that mirror one
        /// another. It starts as 0.</summary>
        public void SetPeer(long peer)
        {
            Interop.Check(Native.de_sim_set_peer(Pointer, peer));
        }

        /// <summary>Its own incidents and assignments, for its peers to mirror.</summary>
        public byte[] DispatchBytes()
        {
            var bytes = default(NativeBytes);
            Interop.Check(Native.de_sim_dispatch_bytes(Pointer, &bytes));
            return bytes.ToArray();
        }

        /// <summary>Its own incidents and assignments, for its peers to mirror. It copies into
        /// <c>buffer</c>, and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<byte> DispatchBytes(ref byte[] buffer)
        {
            var bytes = default(NativeBytes);
            Interop.Check(Native.de_sim_dispatch_bytes(Pointer, &bytes));
            return bytes.Copy(ref buffer);
        }

        /// <summary>Replace what is known of one peer's records.</summary>
        public long MirrorDispatch(ReadOnlySpan<byte> data)
        {
            fixed (byte* dataStart = &MemoryMarshal.GetReference(data))
            {
                var peer = default(long);
                Interop.Check(Native.de_sim_mirror_dispatch(Pointer, dataStart,
                    (UIntPtr)data.Length, &peer));
                return peer;
            }
        }

        public void ForgetPeer(long peer)
        {
            Interop.Check(Native.de_sim_forget_peer(Pointer, peer));
        }

        // Metrics. Measuring changes nothing in the traffic. A mean over nothing is 0.

        /// <summary>Forget what was measured, and measure every step from now on.</summary>
        public void StartMeasuring()
        {
            Interop.Check(Native.de_sim_start_measuring(Pointer));
        }

        /// <summary>The figures stay as they are, and can still be read.</summary>
        public void StopMeasuring()
        {
            Interop.Check(Native.de_sim_stop_measuring(Pointer));
        }

        public Metrics Metrics()
        {
            var metrics = default(Metrics);
            metrics.Size = (uint)sizeof(Metrics);
            Interop.Check(Native.de_sim_metrics(Pointer, &metrics));
            return metrics;
        }

        /// <summary>In order of id, with those that have since been edited away or
        /// evicted.</summary>
        public JunctionMetrics[] JunctionMetrics()
        {
            JunctionMetrics* junctions;
            UIntPtr count;
            Interop.Check(Native.de_sim_junction_metrics(Pointer, &junctions, &count));
            return Interop.Copy<JunctionMetrics>(junctions, count);
        }

        /// <summary>In order of id, with those that have since been edited away or evicted. It
        /// copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<JunctionMetrics> JunctionMetrics(ref JunctionMetrics[] buffer)
        {
            JunctionMetrics* junctions;
            UIntPtr count;
            Interop.Check(Native.de_sim_junction_metrics(Pointer, &junctions, &count));
            return Interop.Copy(junctions, count, ref buffer);
        }

        /// <summary>In order of id, with those that have since been edited away or
        /// evicted.</summary>
        public LaneMetrics[] LaneMetrics()
        {
            LaneMetrics* lanes;
            UIntPtr count;
            Interop.Check(Native.de_sim_lane_metrics(Pointer, &lanes, &count));
            return Interop.Copy<LaneMetrics>(lanes, count);
        }

        /// <summary>In order of id, with those that have since been edited away or evicted. It
        /// copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<LaneMetrics> LaneMetrics(ref LaneMetrics[] buffer)
        {
            LaneMetrics* lanes;
            UIntPtr count;
            Interop.Check(Native.de_sim_lane_metrics(Pointer, &lanes, &count));
            return Interop.Copy(lanes, count, ref buffer);
        }

        // Streaming: a simulation's roads

        /// <summary>A new handle, in the simulation's frame. A streamed simulation has no
        /// network.</summary>
        public RoadNetwork Network()
        {
            var network = default(IntPtr);
            Interop.Check(Native.de_sim_network(Pointer, &network));
            return new RoadNetwork(network);
        }

        public Manifest Manifest()
        {
            var found = default(byte);
            var manifest = default(IntPtr);
            Interop.Check(Native.de_sim_manifest(Pointer, &found, &manifest));
            return found != 0 ? new Manifest(manifest) : null;
        }

        /// <summary>Carry on with another bake. Cars whose lane has changed find the nearest
        /// one.</summary>
        public void SetNetwork(RoadNetwork network)
        {
            Interop.Check(Native.de_sim_set_network(Pointer, PointerOf(network, nameof(network))));
        }

        public void SetManifest(Manifest manifest)
        {
            Interop.Check(Native.de_sim_set_manifest(Pointer,
                PointerOf(manifest, nameof(manifest))));
        }

        /// <summary>It goes up whenever lanes come, go, open or close, and with them the
        /// lights.</summary>
        public long RoadRevision()
        {
            var revision = default(long);
            Interop.Check(Native.de_sim_road_revision(Pointer, &revision));
            return revision;
        }

        /// <summary>Load a region, wanted or not. Bytes from another bake or version give
        /// <c>Status.BadMap</c>.</summary>
        public long LoadRegion(ReadOnlySpan<byte> data)
        {
            fixed (byte* dataStart = &MemoryMarshal.GetReference(data))
            {
                var region = default(long);
                Interop.Check(Native.de_sim_load_region(Pointer, dataStart, (UIntPtr)data.Length,
                    &region));
                return region;
            }
        }

        /// <summary>Drop a region, wanted or not. Ambient cars in it are removed, and the others
        /// wait.</summary>
        public void EvictRegion(long region)
        {
            Interop.Check(Native.de_sim_evict_region(Pointer, region));
        }

        public RegionState RegionState(long region)
        {
            var state = default(RegionState);
            Interop.Check(Native.de_sim_region_state(Pointer, region, &state));
            return state;
        }

        /// <summary>The memory that the simulation holds for its loaded roads.</summary>
        public long ResidentBytes()
        {
            var bytes = default(long);
            Interop.Check(Native.de_sim_resident_bytes(Pointer, &bytes));
            return bytes;
        }

        // Snapshots. They open in every later release.

        /// <summary>The whole simulation but its map, in the native frame.</summary>
        public byte[] Snapshot()
        {
            var snapshot = default(NativeBytes);
            Interop.Check(Native.de_sim_snapshot(Pointer, &snapshot));
            return snapshot.ToArray();
        }

        /// <summary>The whole simulation but its map, in the native frame. It copies into
        /// <c>buffer</c>, and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<byte> Snapshot(ref byte[] buffer)
        {
            var snapshot = default(NativeBytes);
            Interop.Check(Native.de_sim_snapshot(Pointer, &snapshot));
            return snapshot.Copy(ref buffer);
        }

        /// <summary>Go back to a snapshot of this map, and then put your bodies where its physical
        /// cars are. A streamed simulation must have loaded the regions that the next call
        /// names.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            fixed (byte* snapshotStart = &MemoryMarshal.GetReference(snapshot))
            {
                Interop.Check(Native.de_sim_restore(Pointer, snapshotStart,
                    (UIntPtr)snapshot.Length));
            }
        }

        public long[] RegionsFor(ReadOnlySpan<byte> snapshot)
        {
            fixed (byte* snapshotStart = &MemoryMarshal.GetReference(snapshot))
            {
                long* regions;
                UIntPtr count;
                Interop.Check(Native.de_sim_regions_for(Pointer, snapshotStart,
                    (UIntPtr)snapshot.Length, &regions, &count));
                return Interop.Copy<long>(regions, count);
            }
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<long> RegionsFor(ReadOnlySpan<byte> snapshot, ref long[] buffer)
        {
            fixed (byte* snapshotStart = &MemoryMarshal.GetReference(snapshot))
            {
                long* regions;
                UIntPtr count;
                Interop.Check(Native.de_sim_regions_for(Pointer, snapshotStart,
                    (UIntPtr)snapshot.Length, &regions, &count));
                return Interop.Copy(regions, count, ref buffer);
            }
        }

        // Recordings: making one. It opens in every later release.

        /// <summary>From now on. A streamed simulation has to start before it loads a
        /// region.</summary>
        public void StartRecording()
        {
            Interop.Check(Native.de_sim_start_recording(Pointer));
        }

        public bool IsRecording()
        {
            var isRecording = default(byte);
            Interop.Check(Native.de_sim_is_recording(Pointer, &isRecording));
            return isRecording != 0;
        }

        /// <summary>What has been recorded since the last call. Append it to a file, about twice a
        /// second.</summary>
        public byte[] TakeRecording()
        {
            var bytes = default(NativeBytes);
            Interop.Check(Native.de_sim_take_recording(Pointer, &bytes));
            return bytes.ToArray();
        }

        /// <summary>What has been recorded since the last call. Append it to a file, about twice a
        /// second. It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<byte> TakeRecording(ref byte[] buffer)
        {
            var bytes = default(NativeBytes);
            Interop.Check(Native.de_sim_take_recording(Pointer, &bytes));
            return bytes.Copy(ref buffer);
        }

        /// <summary>The rest of the recording, with its end.</summary>
        public byte[] StopRecording()
        {
            var bytes = default(NativeBytes);
            Interop.Check(Native.de_sim_stop_recording(Pointer, &bytes));
            return bytes.ToArray();
        }

        /// <summary>The rest of the recording, with its end. It copies into <c>buffer</c>, and
        /// makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<byte> StopRecording(ref byte[] buffer)
        {
            var bytes = default(NativeBytes);
            Interop.Check(Native.de_sim_stop_recording(Pointer, &bytes));
            return bytes.Copy(ref buffer);
        }
    }
}
