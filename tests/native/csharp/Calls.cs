// Each way in which a value crosses the boundary. test_csharp.py does the same from Python.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Text;
using System.Threading;
using DrivEngine;
using static Scenes;

static class Calls
{
    public static void Values(string commands)
    {
        Console.OutputEncoding = new UTF8Encoding(false);
        RoadEditor editor = RoadEditor.GridTown(blocks: 2);
        Say(editor.UndoLabel() == null);
        editor.Begin("Straße 北 🚗");
        editor.Apply(System.IO.File.ReadAllText(commands));
        editor.Commit();
        Say(editor.UndoLabel());
        RoadNetwork network = editor.Bake();
        foreach (Zone zone in network.Zones())
        {
            ZoneRelations relations = network.ZoneRelations(zone.Name);
            Say(zone.Name, zone.Outline.Length, zone.Outline[2].X, zone.Height.HasValue,
                relations.Parent ?? "-", relations.Children.Length);
        }
        Say(network.ZonesAt(new Vec3(10, 10, 0)));

        var simulation = new Simulation(network, seed: ulong.MaxValue);
        simulation.StartRecording();
        Say(simulation.NearestLane(new Vec3(9000, 0, 0), 5, VehicleClass.Car).HasValue);
        LanePlace start = simulation.RandomPlace(1, null, VehicleClass.Car).Value;
        LanePlace goal = simulation.RandomPlace(2, null, VehicleClass.Car).Value;
        Say(string.Join(" ", simulation.Route(start, goal, VehicleClass.Car).Lanes));
        VehicleSpec spec = simulation.StandardSpec(VehicleClass.Van);
        spec.TopSpeed = 12;
        long car = simulation.Spawn(start, spec, speed: 3).Value;
        DriverTask task = DriverTask.Default;
        task.Position = simulation.PoseOf(goal).Position;
        simulation.SetTask(car, task);
        simulation.SetConduct(car, Conduct.Reckless);
        simulation.Step(0.1);
        spec = simulation.SpecOf(car);
        Say(car, spec.TopSpeed, spec.MostBraking.HasValue, simulation.TaskOf(car).Value.Kind);
        Say(simulation.StateHash());
        Recording recording = Recording.FromBytes(simulation.StopRecording());
        Verdict verdict = recording.Verify();
        Say(recording.Seed(), verdict.Steps, verdict.Difference == null, verdict.StateHash);
    }

    public static void Failures()
    {
        RoadNetwork network = Town();
        var simulation = new Simulation(network);
        simulation.Populate(5, 0);
        simulation.Step(Dt);
        string hash = simulation.StateHash();
        SayFailure(() => simulation.Step(double.NaN));
        SayFailure(() => simulation.Remove((1L << 40) + 1));
        SayFailure(() => simulation.ReadCars(new CarState[2]));
        SayFailure(() => simulation.SetWeather(new Weather()));
        SayFailure(() => RoadNetwork.FromBytes(new byte[0]));
        SayFailure(() => new Replica().Receive(new byte[] { 1, 2, 3 }));
        SayFailure(() => Library.CheckVersion(Library.ApiVersion + 1));
        SayFailure(() => simulation.SetNetwork(null));
        SayFailure(() => simulation.SetZoneDensity(null, 1));
        SayFailure(() => simulation.SetZoneDensity("a\0b", 1));
        SayFailure(() => simulation.SetZoneDensity("\ud83d", 1));
        SayFailure(() => new RegionStreamer(simulation, region => null));
        network.Dispose();
        network.Dispose();
        SayFailure(() => network.Lanes());
        SayFailure(() => simulation.SetNetwork(network));
        Say(simulation.StateHash() == hash);
    }

    public static void StartUp(string runtime)
    {
        SayFailure(() => Library.StartUp(runtime + "/nirgends-ä"));
        SayFailure(() => Library.StartUp(runtime));
        SayFailure(() => Library.StartUp());
    }

    public static void Progress()
    {
        var shares = new List<double>();
        RoadEditor.GridTown(blocks: 2).Bake(onProgress: share =>
        {
            GC.Collect();
            shares.Add(share);
        });
        Say(shares.Count > 2, shares.SequenceEqual(shares.OrderBy(it => it)), shares.Last());
        RoadEditor editor = RoadEditor.GridTown(blocks: 2);
        SayFailure(() => editor.Bake(onProgress: share => editor.Dispose()));
        Say(editor.Bake().Lanes().Length > 0);
    }

    // What was lent would by now be gone, had it not been copied.
    public static void Copies()
    {
        RoadNetwork network = Town();
        Batch[] batches = network.Batches();
        Triangle[] buffer = null, first = network.Surface(batches[0].Id);
        bool isSame = network.Surface(ref buffer, batches[0].Id).ToArray().SequenceEqual(first);
        Triangle[] kept = buffer;
        network.Surface(ref buffer, batches[0].Id);
        Say(isSame, kept == buffer, network.Surface(ref buffer).Length);
        network.Dispose();
        Town().Surface();
        Say(first.Length, first.Sum(it => it.Corner0.X + it.Corner1.Y + it.Corner2.Z).ToString("F3"));
    }

    public static void Threads()
    {
        RoadNetwork network = Town();
        var hashes = new string[3];
        Thread[] threads = Enumerable.Range(0, hashes.Length).Select(index => new Thread(() =>
        {
            using (var simulation = new Simulation(network, seed: 7))
            {
                simulation.Populate(30, 0);
                for (int frame = 0; frame < 240; frame++)
                {
                    simulation.Step(Dt);
                }
                hashes[index] = simulation.StateHash();
            }
        })).ToArray();
        Array.ForEach(threads, it => it.Start());
        while (!threads.All(it => it.Join(5)))
        {
            GC.Collect();
        }
        Say(hashes);
    }

    // Calls each method that reflection can call, which is any that has no span, with zeros.
    public static void EveryMethod()
    {
        RoadNetwork network = Town();
        var simulation = new Simulation(network);
        simulation.StartRecording();
        simulation.Step(Dt);
        Handle[] handles =
        {
            RoadEditor.GridTown(blocks: 1), network, network.Split(out _), simulation,
            Recording.FromBytes(simulation.StopRecording()), new Replicator(simulation), new Replica(),
        };
        const BindingFlags own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.DeclaredOnly;
        foreach (Handle handle in handles)
        {
            foreach (MethodInfo method in handle.GetType().GetMethods(own).Where(HasNoSpan))
            {
                object[] arguments = method.GetParameters().Select(it => Any(it, handles)).ToArray();
                Status status = Status.Ok;
                try
                {
                    method.Invoke(handle, arguments);
                }
                catch (TargetInvocationException error)
                {
                    status = ((DrivEngineException)error.InnerException).Status;
                }
                Say($"{handle.GetType().Name}.{method.Name}", status);
            }
        }
    }

    static bool HasNoSpan(MethodInfo method) => !method.ToString().Contains("Span`");

    static object Any(ParameterInfo parameter, Handle[] handles)
    {
        Type type = parameter.ParameterType;
        if (parameter.IsOptional)
        {
            return Type.Missing;
        }
        return type == typeof(string) ? (object)"[]" : handles.FirstOrDefault(type.IsInstanceOfType);
    }
}
