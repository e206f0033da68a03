// The runs of sdk_scenes.c and sdk_hosts.py, on baked bytes.
using System;
using System.IO;
using DrivEngine;
using static Scenes;

static class Hashes
{
    const int Cars = 30, Bodies = 10, Frames = 240, Seed = 7;

    public static void All(string baked)
    {
        using (RoadNetwork network = RoadNetwork.FromBytes(File.ReadAllBytes(baked)))
        {
            Drive(network, Frame.Native, 0);
            Drive(network, Frame.Native, Bodies);
            Drive(network, Frame.Unreal, Bodies);
        }
    }

    static void Drive(RoadNetwork network, Frame frame, int bodies)
    {
        using (var simulation = new Simulation(network, frame, Seed))
        {
            simulation.Populate(Cars, bodies);
            for (int index = 0; index < Frames; index++)
            {
                if (bodies > 0)
                {
                    MoveBodies(simulation);
                }
                simulation.Step(Dt);
                if (index % 50 == 0)
                {
                    GC.Collect(); // which moves the buffers
                }
            }
            Say(simulation.StateHash());
        }
    }

    // Bodies slide straight on, and heed the pedals.
    static void MoveBodies(Simulation simulation)
    {
        var cars = new CarState[Cars];
        var rows = new CarTransform[Cars];
        int count = simulation.ReadCars(cars), moved = 0;
        foreach (CarState car in new ReadOnlySpan<CarState>(cars, 0, count))
        {
            double gain = 1 + Dt * (car.Throttle - car.Brake);
            Vec3 p = car.Position, v = car.Velocity;
            if (car.Body == Body.Pending)
            {
                simulation.ConfirmBody(car.Car);
            }
            if (car.Body != Body.Kinematic)
            {
                rows[moved].Car = car.Car;
                rows[moved++].Transform = new BodyTransform
                {
                    Position = new Vec3(p.X + v.X * Dt, p.Y + v.Y * Dt, p.Z + v.Z * Dt),
                    Rotation = car.Rotation,
                    Velocity = new Vec3(v.X * gain, v.Y * gain, v.Z * gain),
                    AngularVelocity = new Vec3(0, 0, car.Steering),
                    Grounded = true,
                };
            }
        }
        simulation.WriteTransforms(new ReadOnlySpan<CarTransform>(rows, 0, moved));
    }
}
