// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    /// <summary>A server's end of one client's connection.</summary>
    public sealed unsafe partial class Replicator : Handle
    {
        internal Replicator(IntPtr pointer)
        {
            Pointer = pointer;
        }

        // Multiplayer: a server has a replicator for each client. Your transport takes the packets,
        // and may lose, repeat or reorder them.

        /// <summary>It only reads the simulation, and speaks its frame.</summary>
        public Replicator(Simulation sim, double rate = 8)
        {
            var options = default(NativeReplicatorOptions);
            options.Size = (uint)sizeof(NativeReplicatorOptions);
            options.Rate = rate;
            var replicator = default(IntPtr);
            Interop.Check(Native.de_replicator_create(PointerOf(sim, nameof(sim)), &options,
                &replicator));
            Pointer = replicator;
        }

        internal override Status Destroy(IntPtr pointer)
        {
            return Native.de_replicator_destroy(pointer);
        }

        /// <summary>Call it after every step, and send what it gives: packets of at most 1,000
        /// bytes that tell of an area. <c>null</c> is 250 m round the first viewer that the client
        /// has reported.</summary>
        public byte[][] Packets(Area? area = null)
        {
            var areaValue = area.GetValueOrDefault();
            NativeBytes* packets;
            UIntPtr count;
            Interop.Check(Native.de_replicator_packets(Pointer, area.HasValue ? &areaValue : null,
                &packets, &count));
            return NativeBytes.CopyAll(packets, count);
        }

        /// <summary>Call it after every step, and send what it gives: packets of at most 1,000
        /// bytes that tell of an area. <c>null</c> is 250 m round the first viewer that the client
        /// has reported. It copies into <c>buffer</c>, and makes a new one only if that is null or
        /// too short.</summary>
        public ReadOnlySpan<ArraySegment<byte>> Packets(ref ArraySegment<byte>[] buffer,
            Area? area = null)
        {
            var areaValue = area.GetValueOrDefault();
            NativeBytes* packets;
            UIntPtr count;
            Interop.Check(Native.de_replicator_packets(Pointer, area.HasValue ? &areaValue : null,
                &packets, &count));
            return NativeBytes.CopyAll(packets, count, ref buffer);
        }

        /// <summary>Take a report from the client.</summary>
        public void Receive(ReadOnlySpan<byte> data)
        {
            fixed (byte* dataStart = &MemoryMarshal.GetReference(data))
            {
                Interop.Check(Native.de_replicator_receive(Pointer, dataStart,
                    (UIntPtr)data.Length));
            }
        }

        /// <summary>The client's cameras as of now, to be written with all other viewers.</summary>
        public Viewer[] Viewers()
        {
            Viewer* viewers;
            UIntPtr count;
            Interop.Check(Native.de_replicator_viewers(Pointer, &viewers, &count));
            return Interop.Copy<Viewer>(viewers, count);
        }

        /// <summary>The client's cameras as of now, to be written with all other viewers. It copies
        /// into <c>buffer</c>, and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<Viewer> Viewers(ref Viewer[] buffer)
        {
            Viewer* viewers;
            UIntPtr count;
            Interop.Check(Native.de_replicator_viewers(Pointer, &viewers, &count));
            return Interop.Copy(viewers, count, ref buffer);
        }

        /// <summary>The client's player as of now, to be written with all other
        /// obstacles.</summary>
        public Obstacle[] Obstacles()
        {
            Obstacle* obstacles;
            UIntPtr count;
            Interop.Check(Native.de_replicator_obstacles(Pointer, &obstacles, &count));
            return Interop.Copy<Obstacle>(obstacles, count);
        }

        /// <summary>The client's player as of now, to be written with all other obstacles. It
        /// copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<Obstacle> Obstacles(ref Obstacle[] buffer)
        {
            Obstacle* obstacles;
            UIntPtr count;
            Interop.Check(Native.de_replicator_obstacles(Pointer, &obstacles, &count));
            return Interop.Copy(obstacles, count, ref buffer);
        }
    }
}
