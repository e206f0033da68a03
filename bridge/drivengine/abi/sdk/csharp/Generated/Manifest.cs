// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    /// <summary>The part of a split network that is always at hand.</summary>
    public sealed unsafe partial class Manifest : Handle
    {
        internal Manifest(IntPtr pointer)
        {
            Pointer = pointer;
        }

        // Zones: named parts of a map, such as districts

        /// <summary>The smallest comes first.</summary>
        public Zone[] Zones()
        {
            NativeZone* zones;
            UIntPtr count;
            Interop.Check(Native.de_manifest_zones(Pointer, &zones, &count));
            return Zone.CopyAll(zones, count);
        }

        /// <summary>Those that hold a point, the smallest first.</summary>
        public string[] ZonesAt(Vec3 point)
        {
            byte** names;
            UIntPtr count;
            Interop.Check(Native.de_manifest_zones_at(Pointer, &point, &names, &count));
            return Interop.Texts(names, count);
        }

        public ZoneRelations ZoneRelations(string zone)
        {
            fixed (byte* zoneText = Interop.Utf8(zone, nameof(zone)))
            {
                var relations = default(NativeZoneRelations);
                Interop.Check(Native.de_manifest_zone_relations(Pointer, zoneText, &relations));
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
                Interop.Check(Native.de_manifest_mapped_zone(Pointer, mappingText, zoneText, &found,
                    &mapped));
                return found != 0 ? Interop.Text(mapped) : null;
            }
        }

        // Streaming: splitting a network. The bytes are a cache for one version.

        public static Manifest FromBytes(ReadOnlySpan<byte> data, Frame? frame = null)
        {
            Library.CheckVersion(Library.ApiVersion);
            fixed (byte* dataStart = &MemoryMarshal.GetReference(data))
            {
                var options = default(NativeManifestOptions);
                options.Size = (uint)sizeof(NativeManifestOptions);
                options.Frame = frame ?? DrivEngine.Frame.Native;
                var manifest = default(IntPtr);
                Interop.Check(Native.de_manifest_from_bytes(dataStart, (UIntPtr)data.Length,
                    &options, &manifest));
                return new Manifest(manifest);
            }
        }

        public byte[] ToBytes()
        {
            var bytes = default(NativeBytes);
            Interop.Check(Native.de_manifest_to_bytes(Pointer, &bytes));
            return bytes.ToArray();
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<byte> ToBytes(ref byte[] buffer)
        {
            var bytes = default(NativeBytes);
            Interop.Check(Native.de_manifest_to_bytes(Pointer, &bytes));
            return bytes.Copy(ref buffer);
        }

        internal override Status Destroy(IntPtr pointer)
        {
            return Native.de_manifest_destroy(pointer);
        }

        public Frame Frame()
        {
            var frame = default(Frame);
            Interop.Check(Native.de_manifest_frame(Pointer, &frame));
            return frame;
        }

        /// <summary>In order of id. Ids count from 1.</summary>
        public Region[] Regions()
        {
            Region* regions;
            UIntPtr count;
            Interop.Check(Native.de_manifest_regions(Pointer, &regions, &count));
            return Interop.Copy<Region>(regions, count);
        }

        /// <summary>In order of id. Ids count from 1. It copies into <c>buffer</c>, and makes a new
        /// one only if that is null or too short.</summary>
        public ReadOnlySpan<Region> Regions(ref Region[] buffer)
        {
            Region* regions;
            UIntPtr count;
            Interop.Check(Native.de_manifest_regions(Pointer, &regions, &count));
            return Interop.Copy(regions, count, ref buffer);
        }

        /// <summary>The region that holds a lane's road or junction.</summary>
        public long? RegionOf(long lane)
        {
            var found = default(byte);
            var region = default(long);
            Interop.Check(Native.de_manifest_region_of(Pointer, lane, &found, &region));
            return found != 0 ? region : (long?)null;
        }
    }
}
