// A busy frame, on a server with a client, and what it allocates.
using System;
using DrivEngine;
using static Scenes;

sealed class Garbage
{
    const int Frames = 900;
    const double Step = 1.0 / 20;

    readonly QuietHost host = new QuietHost();
    readonly Simulation simulation;
    readonly Mirror<int> mirror;
    readonly RegionStreamer streamer;
    readonly Replicator replicator;
    readonly Replica replica = new Replica(Frame.Unreal);
    readonly SignalDirector director, clientDirector;
    readonly Viewer[] viewers = new Viewer[1];
    readonly Obstacle[] obstacles = new Obstacle[1];
    readonly PersonState[] people = new PersonState[100];
    readonly CarState[] cars = new CarState[100];
    ArraySegment<byte>[] packets = new ArraySegment<byte>[32];
    byte[] report = new byte[1000];
    CarState[] clientCars = new CarState[100];
    CarDetail[] types = new CarDetail[100];
    int frame, packetsSent, clientCarsSeen, events;

    Garbage()
    {
        RoadNetwork network = Town(Frame.Unreal);
        simulation = new Simulation(network.Split(out RegionBytes[] regions), Frame.Unreal);
        streamer = new RegionStreamer(simulation, region => regions[region - 1].Bytes);
        simulation.Populate(40, 12);
        simulation.PopulatePeople(30);
        simulation.SetRanges(new Ranges { Inner = 2000, Bodies = 8000, Outer = 30000 });
        mirror = new Mirror<int>(simulation, host);
        mirror.WarmUp();
        replicator = new Replicator(simulation);
        director = new SignalDirector(simulation);
        clientDirector = new SignalDirector(replica);
        foreach (SignalLight light in network.Lights())
        {
            director.AddLight(light.Lane, colour => { });
            clientDirector.AddLight(light.Lane, colour => { });
        }
        for (int row = 0; row < packets.Length; row++)
        {
            packets[row] = new ArraySegment<byte>(new byte[1000]);
        }
    }

    // The bytes of the second half of a run, and how much went on in it. The first half lets the
    // buffers grow. Last come the bytes of a call that does allocate, to show that they are counted.
    public static void Measure()
    {
        var game = new Garbage();
        game.Play();
        long[] counts = game.Counts();
        long bytes = BytesOf(game.Play);
        long[] later = game.Counts();
        Say("bytes", bytes);
        string[] names = { "placings", "lights", "client_lights", "packets", "client_cars", "events" };
        for (int row = 0; row < names.Length; row++)
        {
            Say(names[row], later[row] - counts[row]);
        }
        Say("bytes_of_a_copy", BytesOf(() => game.simulation.CarDetails()));
    }

    static long BytesOf(Action work)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        work();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    long[] Counts() => new[]
    {
        host.Placings, director.Calls, clientDirector.Calls, packetsSent, clientCarsSeen, events,
    };

    void Play()
    {
        for (int end = frame + Frames; frame < end; frame++)
        {
            Gather();
            ReadOnlySpan<TrafficEvent> happened = mirror.Tick(Step);
            events += happened.Length;
            streamer.Update(happened);
            director.Update();
            host.Move(Step);
            Ask();
            Replicate();
        }
    }

    // The camera circles the town, so bodies come and go.
    void Gather()
    {
        double angle = frame * Step / 3;
        var at = new Vec3(12000 + 11000 * Math.Cos(angle), -12000 + 11000 * Math.Sin(angle), 200);
        viewers[0] = new Viewer { Position = at, FieldOfView = 60, ViewDistance = 5000 };
        viewers[0].Direction.X = 1;
        obstacles[0] = new Obstacle { Position = at, Length = 50, Width = 50 };
        obstacles[0].Rotation.W = 1;
        simulation.WriteViewers(viewers);
        simulation.WriteObstacles(obstacles);
        simulation.WriteImpacts(ReadOnlySpan<Impact>.Empty);
    }

    void Ask()
    {
        simulation.ReadPeople(people);
        simulation.CarDetails(ref types);
        simulation.ReadCarsIn(new Area { Centre = viewers[0].Position, Radius = 9000 }, cars);
        simulation.NearestLane(viewers[0].Position, 5000, VehicleClass.Car);
        simulation.Stats();
        foreach (long car in mirror.Cars)
        {
            mirror.TryGetBody(car, out int body);
            mirror.CarOf(body);
        }
    }

    void Replicate()
    {
        var town = new Area { Centre = new Vec3(12000, -12000, 0), Radius = 30000 };
        foreach (ArraySegment<byte> packet in replicator.Packets(ref packets, town))
        {
            replica.Receive(packet);
            packetsSent++;
        }
        replica.Advance(Step);
        replicator.Receive(replica.Report(viewers, obstacles, ref report));
        clientCarsSeen += replica.Cars(ref clientCars).Length;
        clientDirector.Update();
    }
}
