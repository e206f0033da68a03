// Bicycles that write down each call they get. script_player.py has the same, to the last bit.
using System;
using System.Collections.Generic;
using System.Linq;
using DrivEngine;

sealed class Toy
{
    public VehicleSpec Spec;
    public BodyTransform At;
    public Controls Controls;
    public Vec3 ToTrailer;
    public double Speed;
    public bool IsPlaced;

    public void Put(BodyTransform at)
    {
        At = at;
        Controls = default(Controls);
        Speed = Math.Sqrt(at.Velocity.X * at.Velocity.X + at.Velocity.Y * at.Velocity.Y);
        IsPlaced = true;
    }

    // In Unreal's frame, and only with arithmetic that rounds alike everywhere: no sines.
    public void Move(double dt)
    {
        if (!IsPlaced || !At.Grounded)
        {
            return;
        }
        Speed = Math.Max(Speed + (300 * Controls.Throttle - 900 * Controls.Brake) * dt, 0);
        double turn = Speed * Controls.Steering * Spec.SteeringLock;
        At.AngularVelocity = new Vec3(0, 0, turn / Spec.Wheelbase);
        double half = At.AngularVelocity.Z * dt / 114.6;
        double z = At.Rotation.Z + half * At.Rotation.W, w = At.Rotation.W - half * At.Rotation.Z;
        double squared = z * z + w * w;
        At.Rotation = new Quat(0, 0, z / Math.Sqrt(squared), w / Math.Sqrt(squared));
        At.Velocity = new Vec3(Speed * (w * w - z * z) / squared, Speed * 2 * z * w / squared, 0);
        At.Position.X += At.Velocity.X * dt;
        At.Position.Y += At.Velocity.Y * dt;
    }
}

// A body is its index among the toys. This one writes nothing down, so it makes no garbage.
class QuietHost : IHost<int>
{
    public readonly List<Toy> Toys = new List<Toy>();
    public int Placings;

    public int Add(VehicleSpec spec)
    {
        Toys.Add(new Toy { Spec = spec });
        return Toys.Count - 1;
    }

    public void Move(double dt)
    {
        foreach (Toy toy in Toys)
        {
            toy.Move(dt);
        }
    }

    public virtual bool TryCreateBody(VehicleSpec spec, out int body)
    {
        body = Add(spec);
        return true;
    }

    public virtual void PlaceBody(int body, BodyTransform at)
    {
        Toys[body].Put(at);
        Placings++;
    }

    public virtual void ParkBody(int body) => Toys[body].IsPlaced = false;

    public virtual void ReadTransforms(ReadOnlySpan<int> bodies, Span<CarTransform> rows)
    {
        for (int row = 0; row < bodies.Length; row++)
        {
            rows[row].Transform = Toys[bodies[row]].At;
        }
    }

    public virtual void ApplyControls(ReadOnlySpan<int> bodies, ReadOnlySpan<Controls> controls)
    {
        for (int row = 0; row < bodies.Length; row++)
        {
            Toys[bodies[row]].Controls = controls[row];
        }
    }
}

sealed class ToyHost : QuietHost, ITowingHost<int>
{
    public long Refusals; // of the next bodies that are asked for

    public static void Log(string call, params object[] numbers)
    {
        var words = numbers.Select(it => Convert.ToDouble(it).ToString("G17"));
        Console.WriteLine(string.Join(" ", words.Prepend(call)));
    }

    public override bool TryCreateBody(VehicleSpec spec, out int body)
    {
        Log("create_body", spec.VehicleClass, spec.Length, spec.Width, spec.Wheelbase,
            spec.AxleOffset, spec.SteeringLock, spec.SteeringExponent);
        if (Refusals == 0)
        {
            return base.TryCreateBody(spec, out body);
        }
        Refusals--;
        Log("refused");
        body = -1;
        return false;
    }

    public override void PlaceBody(int body, BodyTransform at)
    {
        Vec3 p = at.Position, v = at.Velocity, spin = at.AngularVelocity;
        Quat q = at.Rotation;
        Log("place_body", body, p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W, v.X, v.Y, v.Z, spin.X, spin.Y,
            spin.Z, at.Grounded);
        base.PlaceBody(body, at);
    }

    public override void ParkBody(int body)
    {
        Log("park_body", body);
        base.ParkBody(body);
    }

    public override void ReadTransforms(ReadOnlySpan<int> bodies, Span<CarTransform> rows)
    {
        Log("read_transforms", bodies.Length, rows.Length);
        for (int row = 0; row < bodies.Length; row++)
        {
            Log("-", bodies[row], rows[row].Car);
        }
        base.ReadTransforms(bodies, rows);
    }

    public override void ApplyControls(ReadOnlySpan<int> bodies, ReadOnlySpan<Controls> controls)
    {
        Log("apply_controls", bodies.Length, controls.Length);
        for (int row = 0; row < bodies.Length; row++)
        {
            Controls given = controls[row];
            Log("-", bodies[row], given.Car, given.Steering, given.Throttle, given.Brake);
        }
        base.ApplyControls(bodies, controls);
    }

    public void PlaceTrailer(int body, BodyTransform at)
    {
        Vec3 p = at.Position, from = Toys[body].At.Position;
        Quat q = at.Rotation;
        Log("place_trailer", body, p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W);
        Toys[body].ToTrailer = new Vec3(p.X - from.X, p.Y - from.Y, p.Z - from.Z);
    }

    public void ReadTrailers(ReadOnlySpan<int> bodies, Span<CarTransform> rows)
    {
        ReadTransforms(bodies, rows);
        for (int row = 0; row < bodies.Length; row++)
        {
            Vec3 p = rows[row].Transform.Position, by = Toys[bodies[row]].ToTrailer;
            rows[row].Transform.Position = new Vec3(p.X + by.X, p.Y + by.Y, p.Z + by.Z);
        }
    }
}
