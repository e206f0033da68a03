// Plays a script from standard input, and prints each call that the host gets.
// script_player.py does the same with the Python classes, and explains the verbs.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using DrivEngine;
using static ToyHost;

sealed class ScriptPlayer
{
    readonly ToyHost host = new ToyHost();
    readonly BatchKeeper keeper =
        new BatchKeeper((_, batch) => Log("build", batch), batch => Log("discard", batch));
    RoadEditor editor;
    RoadNetwork network;
    Simulation simulation;
    Mirror<int> mirror;
    SignalDirector director;
    RegionStreamer streamer;
    RegionBytes[] regions;
    byte[] saved;
    long withheld;
    bool isMisleading;

    public static void Play()
    {
        var player = new ScriptPlayer();
        for (string line = Console.ReadLine(); line != null; line = Console.ReadLine())
        {
            Console.WriteLine(line);
            try
            {
                player.Obey(line);
            }
            catch (DrivEngineException error)
            {
                Log("failed", error.Status);
            }
            SignalDirector director = player.director;
            director.Update();
            Log("counts", true, director.Unmatched, director.Calls, player.streamer?.Pending ?? 0);
        }
    }

    void Obey(string line)
    {
        string[] words = line.Split(' ');
        if (words[0] == "edit")
        {
            Edit(line.Substring("edit ".Length));
            return;
        }
        long[] numbers = words.Skip(1).Select(long.Parse).Concat(new long[3]).ToArray();
        long a = numbers[0], b = numbers[1], c = numbers[2];
        var verbs = new Dictionary<string, Action>
        {
            ["town"] = () => Town((int)a, (ulong)b, c != 0),
            ["populate"] = () => simulation.Populate(a, b),
            ["warm_up"] = () => mirror.WarmUp(),
            ["sync"] = () => mirror.Sync(),
            ["save"] = () => saved = simulation.Snapshot(),
            ["restore"] = () => Restore((int)a, b),
            ["tick"] = () => Tick(a, b / 1000.0),
            ["spawn"] = () => Choose(a, b, c, Spawn),
            ["adopt"] = () => Choose(a, b, c, Adopt),
            ["stranger"] = () => Choose(a, b, c, Stranger),
            ["remove"] = () => WithCar(a, simulation.Remove),
            ["physical"] = () => WithCar(a, car => simulation.SetPhysical(car, (Physical)b)),
            ["source"] = () => WithCar(a, car => simulation.SetCommandSource(car, (CommandSource)b)),
            ["refuse"] = () => host.Refusals = a,
            ["withhold"] = () => withheld = a,
            ["mislead"] = () => isMisleading = true,
            ["drop"] = () => Drop(a),
            ["viewer"] = () => Look(new Vec3(a, b, 200)),
            ["ranges"] = () => simulation.SetRanges(new Ranges { Inner = a, Bodies = b, Outer = c }),
            ["add_light"] = () => director.AddLight(a, colour => Log("light", a, b, colour)),
            ["remove_lights"] = () => director.RemoveLights(a),
            ["clock"] = () => simulation.SetClock(a),
            ["hash"] = () => Log(simulation.StateHash()),
        };
        verbs[words[0]]();
    }

    void Town(int blocks, ulong seed, bool isStreamed)
    {
        editor = RoadEditor.GridTown(Frame.Unreal, blocks, seed: seed);
        network = editor.Bake();
        simulation = isStreamed
            ? new Simulation(network.Split(out regions, 10000), Frame.Unreal, seed)
            : new Simulation(network, Frame.Unreal, seed);
        mirror = new Mirror<int>(simulation, host);
        director = new SignalDirector(simulation);
        streamer = isStreamed ? new RegionStreamer(simulation, Fetch) : null;
    }

    void Edit(string command)
    {
        editor.RunScript(Encoding.UTF8.GetBytes(command));
        network = editor.Bake();
        if (streamer == null)
        {
            simulation.SetNetwork(network);
        }
        else
        {
            simulation.SetManifest(network.Split(out regions, 10000));
        }
    }

    void Restore(int bytesLost, long car)
    {
        var adopted = new Dictionary<long, int>();
        if (car != 0)
        {
            adopted[car] = host.Add(simulation.StandardSpec(VehicleClass.Car));
        }
        mirror.Restore(new ReadOnlySpan<byte>(saved, 0, saved.Length - bytesLost), adopted);
    }

    void Tick(long frames, double dt)
    {
        for (long frame = 0; frame < frames; frame++)
        {
            ReadOnlySpan<TrafficEvent> events = mirror.Tick(dt);
            foreach (TrafficEvent happened in events)
            {
                Log("event", happened.Kind, happened.Time, happened.Car ?? 0);
            }
            host.Move(dt);
            streamer?.Update(events);
            keeper.Update(network);
            director.Update();
        }
    }

    byte[] Fetch(long region)
    {
        Log("fetch", region);
        if (withheld > 0)
        {
            withheld--;
            return null;
        }
        long row = isMisleading ? region : region - 1;
        isMisleading = false;
        return regions[row % regions.Length].Bytes;
    }

    void Choose(long where, long kind, long longer, Action<LanePlace, VehicleSpec> add)
    {
        VehicleSpec spec = simulation.StandardSpec((VehicleClass)kind);
        spec.Length += longer;
        LanePlace? place = simulation.RandomPlace((ulong)where, null, (VehicleClass)kind);
        if (place.HasValue)
        {
            add(place.Value, spec);
        }
    }

    void Spawn(LanePlace place, VehicleSpec spec) => simulation.Spawn(place, spec, Physical.Always);

    void Adopt(LanePlace place, VehicleSpec spec)
    {
        int body = host.Add(spec);
        host.Toys[body].Put(StandingAt(place));
        Log("adopted", mirror.Adopt(body, spec));
    }

    void Stranger(LanePlace place, VehicleSpec spec)
    {
        long car = simulation.Adopt(StandingAt(place), spec);
        try
        {
            mirror.Tick(0.05);
        }
        finally
        {
            simulation.Remove(car);
        }
    }

    BodyTransform StandingAt(LanePlace place) => new BodyTransform
    {
        Position = simulation.PoseOf(place).Position,
        Rotation = new Quat(0, 0, 0, 1),
        Grounded = true,
    };

    void WithCar(long which, Action<long> change)
    {
        var cars = new CarState[simulation.Capacities().Cars];
        int count = simulation.ReadCars(cars);
        if (count > 0)
        {
            change(cars[which % count].Car);
        }
    }

    void Drop(long which)
    {
        long[] cars = mirror.Cars.ToArray();
        Array.Sort(cars);
        if (cars.Length > 0 && mirror.TryGetBody(cars[which % cars.Length], out int body))
        {
            Toy toy = host.Toys[body];
            toy.At.Position.Z -= 2000;
            toy.At.Velocity = new Vec3(0, 0, -2000);
            toy.At.Grounded = false;
        }
    }

    void Look(Vec3 from)
    {
        var viewer = new Viewer { Position = from, FieldOfView = 60, ViewDistance = 5000 };
        viewer.Direction.X = 1;
        simulation.WriteViewers(new[] { viewer });
    }
}
