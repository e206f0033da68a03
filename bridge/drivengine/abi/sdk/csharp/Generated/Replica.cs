// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    /// <summary>A client's picture of the server's traffic.</summary>
    public sealed unsafe partial class Replica : Handle
    {
        internal Replica(IntPtr pointer)
        {
            Pointer = pointer;
        }

        // Multiplayer: a client has a replica, which needs no map and simulates nothing

        public Replica(Frame? frame = null, double delay = 0.25)
        {
            Library.CheckVersion(Library.ApiVersion);
            var options = default(NativeReplicaOptions);
            options.Size = (uint)sizeof(NativeReplicaOptions);
            options.Frame = frame ?? DrivEngine.Frame.Native;
            options.Delay = delay;
            var replica = default(IntPtr);
            Interop.Check(Native.de_replica_create(&options, &replica));
            Pointer = replica;
        }

        internal override Status Destroy(IntPtr pointer)
        {
            return Native.de_replica_destroy(pointer);
        }

        public Frame Frame()
        {
            var frame = default(Frame);
            Interop.Check(Native.de_replica_frame(Pointer, &frame));
            return frame;
        }

        /// <summary>Move the frame's origin to this point of the map, in metres.</summary>
        public void SetOrigin(Vec3 origin)
        {
            Interop.Check(Native.de_replica_set_origin(Pointer, &origin));
        }

        /// <summary>Take one of the server's packets, in any order.</summary>
        public void Receive(ReadOnlySpan<byte> data)
        {
            fixed (byte* dataStart = &MemoryMarshal.GetReference(data))
            {
                Interop.Check(Native.de_replica_receive(Pointer, dataStart, (UIntPtr)data.Length));
            }
        }

        /// <summary>Move the picture on by the seconds of the client's own frame.</summary>
        public void Advance(double dt)
        {
            Interop.Check(Native.de_replica_advance(Pointer, dt));
        }

        /// <summary>The moment that is shown, by the server's time. There is none until a packet
        /// has come.</summary>
        public double? Time()
        {
            var found = default(byte);
            var time = default(double);
            Interop.Check(Native.de_replica_time(Pointer, &found, &time));
            return found != 0 ? time : (double?)null;
        }

        /// <summary>A packet for the server, with up to four cameras and four boxes of the client's
        /// own. Send one 10 to 30 times a second.</summary>
        public byte[] Report(ReadOnlySpan<Viewer> viewers, ReadOnlySpan<Obstacle> obstacles)
        {
            fixed (Viewer* viewersStart = &MemoryMarshal.GetReference(viewers))
            fixed (Obstacle* obstaclesStart = &MemoryMarshal.GetReference(obstacles))
            {
                var packet = default(NativeBytes);
                Interop.Check(Native.de_replica_report(Pointer, viewersStart,
                    (UIntPtr)viewers.Length, obstaclesStart, (UIntPtr)obstacles.Length, &packet));
                return packet.ToArray();
            }
        }

        /// <summary>A packet for the server, with up to four cameras and four boxes of the client's
        /// own. Send one 10 to 30 times a second. It copies into <c>buffer</c>, and makes a new one
        /// only if that is null or too short.</summary>
        public ReadOnlySpan<byte> Report(ReadOnlySpan<Viewer> viewers,
            ReadOnlySpan<Obstacle> obstacles, ref byte[] buffer)
        {
            fixed (Viewer* viewersStart = &MemoryMarshal.GetReference(viewers))
            fixed (Obstacle* obstaclesStart = &MemoryMarshal.GetReference(obstacles))
            {
                var packet = default(NativeBytes);
                Interop.Check(Native.de_replica_report(Pointer, viewersStart,
                    (UIntPtr)viewers.Length, obstaclesStart, (UIntPtr)obstacles.Length, &packet));
                return packet.Copy(ref buffer);
            }
        }

        /// <summary>In order of id, and without their lanes and bodies.</summary>
        public CarState[] Cars()
        {
            CarState* cars;
            UIntPtr count;
            Interop.Check(Native.de_replica_cars(Pointer, &cars, &count));
            return Interop.Copy<CarState>(cars, count);
        }

        /// <summary>In order of id, and without their lanes and bodies. It copies into
        /// <c>buffer</c>, and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<CarState> Cars(ref CarState[] buffer)
        {
            CarState* cars;
            UIntPtr count;
            Interop.Check(Native.de_replica_cars(Pointer, &cars, &count));
            return Interop.Copy(cars, count, ref buffer);
        }

        /// <summary>In the order of the cars.</summary>
        public CarDetail[] CarDetails()
        {
            CarDetail* details;
            UIntPtr count;
            Interop.Check(Native.de_replica_car_details(Pointer, &details, &count));
            return Interop.Copy<CarDetail>(details, count);
        }

        /// <summary>In the order of the cars. It copies into <c>buffer</c>, and makes a new one
        /// only if that is null or too short.</summary>
        public ReadOnlySpan<CarDetail> CarDetails(ref CarDetail[] buffer)
        {
            CarDetail* details;
            UIntPtr count;
            Interop.Check(Native.de_replica_car_details(Pointer, &details, &count));
            return Interop.Copy(details, count, ref buffer);
        }

        public CarState[] Trailers()
        {
            CarState* trailers;
            UIntPtr count;
            Interop.Check(Native.de_replica_trailers(Pointer, &trailers, &count));
            return Interop.Copy<CarState>(trailers, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<CarState> Trailers(ref CarState[] buffer)
        {
            CarState* trailers;
            UIntPtr count;
            Interop.Check(Native.de_replica_trailers(Pointer, &trailers, &count));
            return Interop.Copy(trailers, count, ref buffer);
        }

        public PersonState[] People()
        {
            PersonState* people;
            UIntPtr count;
            Interop.Check(Native.de_replica_people(Pointer, &people, &count));
            return Interop.Copy<PersonState>(people, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<PersonState> People(ref PersonState[] buffer)
        {
            PersonState* people;
            UIntPtr count;
            Interop.Check(Native.de_replica_people(Pointer, &people, &count));
            return Interop.Copy(people, count, ref buffer);
        }

        public SignalState[] Signals()
        {
            SignalState* signals;
            UIntPtr count;
            Interop.Check(Native.de_replica_signals(Pointer, &signals, &count));
            return Interop.Copy<SignalState>(signals, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<SignalState> Signals(ref SignalState[] buffer)
        {
            SignalState* signals;
            UIntPtr count;
            Interop.Check(Native.de_replica_signals(Pointer, &signals, &count));
            return Interop.Copy(signals, count, ref buffer);
        }

        public WalkSignalState[] WalkSignals()
        {
            WalkSignalState* signals;
            UIntPtr count;
            Interop.Check(Native.de_replica_walk_signals(Pointer, &signals, &count));
            return Interop.Copy<WalkSignalState>(signals, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<WalkSignalState> WalkSignals(ref WalkSignalState[] buffer)
        {
            WalkSignalState* signals;
            UIntPtr count;
            Interop.Check(Native.de_replica_walk_signals(Pointer, &signals, &count));
            return Interop.Copy(signals, count, ref buffer);
        }
    }
}
