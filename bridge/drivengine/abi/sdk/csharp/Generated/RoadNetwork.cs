// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    /// <summary>What an editor bakes.</summary>
    public sealed unsafe partial class RoadNetwork : Handle
    {
        internal RoadNetwork(IntPtr pointer)
        {
            Pointer = pointer;
        }

        // Documents: what was baked from one

        /// <summary>A whole baked network, so that a game need not bake. The bytes are for one
        /// release.</summary>
        public static RoadNetwork FromBytes(ReadOnlySpan<byte> data, Frame? frame = null)
        {
            Library.CheckVersion(Library.ApiVersion);
            fixed (byte* dataStart = &MemoryMarshal.GetReference(data))
            {
                var options = default(NativeNetworkOptions);
                options.Size = (uint)sizeof(NativeNetworkOptions);
                options.Frame = frame ?? DrivEngine.Frame.Native;
                var network = default(IntPtr);
                Interop.Check(Native.de_network_from_bytes(dataStart, (UIntPtr)data.Length,
                    &options, &network));
                return new RoadNetwork(network);
            }
        }

        public byte[] ToBytes()
        {
            var bytes = default(NativeBytes);
            Interop.Check(Native.de_network_to_bytes(Pointer, &bytes));
            return bytes.ToArray();
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<byte> ToBytes(ref byte[] buffer)
        {
            var bytes = default(NativeBytes);
            Interop.Check(Native.de_network_to_bytes(Pointer, &bytes));
            return bytes.Copy(ref buffer);
        }

        public RoadNetwork InFrame(Frame frame)
        {
            var other = default(IntPtr);
            Interop.Check(Native.de_network_in_frame(Pointer, &frame, &other));
            return new RoadNetwork(other);
        }

        internal override Status Destroy(IntPtr pointer)
        {
            return Native.de_network_destroy(pointer);
        }

        public Frame Frame()
        {
            var frame = default(Frame);
            Interop.Check(Native.de_network_frame(Pointer, &frame));
            return frame;
        }

        /// <summary>What the bake had to close.</summary>
        public Problem[] Problems()
        {
            NativeProblem* problems;
            UIntPtr count;
            Interop.Check(Native.de_network_problems(Pointer, &problems, &count));
            return Problem.CopyAll(problems, count);
        }

        // Lanes. A simulation answers for what is loaded, and minds the closed areas.

        public bool LeftHand()
        {
            var leftHand = default(byte);
            Interop.Check(Native.de_network_left_hand(Pointer, &leftHand));
            return leftHand != 0;
        }

        /// <summary>Every driving lane and connector, in order of id.</summary>
        public Lane[] Lanes()
        {
            Lane* lanes;
            UIntPtr count;
            Interop.Check(Native.de_network_lanes(Pointer, &lanes, &count));
            return Interop.Copy<Lane>(lanes, count);
        }

        /// <summary>Every driving lane and connector, in order of id. It copies into <c>buffer</c>,
        /// and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<Lane> Lanes(ref Lane[] buffer)
        {
            Lane* lanes;
            UIntPtr count;
            Interop.Check(Native.de_network_lanes(Pointer, &lanes, &count));
            return Interop.Copy(lanes, count, ref buffer);
        }

        /// <summary>One for each connector that a signal governs.</summary>
        public SignalLight[] Lights()
        {
            SignalLight* lights;
            UIntPtr count;
            Interop.Check(Native.de_network_lights(Pointer, &lights, &count));
            return Interop.Copy<SignalLight>(lights, count);
        }

        /// <summary>One for each connector that a signal governs. It copies into <c>buffer</c>, and
        /// makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<SignalLight> Lights(ref SignalLight[] buffer)
        {
            SignalLight* lights;
            UIntPtr count;
            Interop.Check(Native.de_network_lights(Pointer, &lights, &count));
            return Interop.Copy(lights, count, ref buffer);
        }

        /// <summary>The nearest place that is open to the class, <c>within</c> a reach of at most
        /// 10 km.</summary>
        public LanePlace? NearestLane(Vec3 point, double within, VehicleClass vehicleClass)
        {
            var found = default(byte);
            var place = default(LanePlace);
            Interop.Check(Native.de_network_nearest_lane(Pointer, &point, within, vehicleClass,
                &found, &place));
            return found != 0 ? place : (LanePlace?)null;
        }

        /// <summary>The lane that best fits a car at this point and yaw, and the one that opposes
        /// it.</summary>
        public LanePair? LanePair(Vec3 point, double yaw, double within, VehicleClass vehicleClass)
        {
            var found = default(byte);
            var pair = default(LanePair);
            Interop.Check(Native.de_network_lane_pair(Pointer, &point, yaw, within, vehicleClass,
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
            Interop.Check(Native.de_network_random_place(Pointer, seed,
                area.HasValue ? &areaValue : null, vehicleClass, &found, &place));
            return found != 0 ? place : (LanePlace?)null;
        }

        public GroundPose PoseOf(LanePlace place)
        {
            var pose = default(GroundPose);
            Interop.Check(Native.de_network_pose_of(Pointer, &place, &pose));
            return pose;
        }

        /// <summary>The quickest way. It may begin on a lane that is closed to the class, but never
        /// ends on one.</summary>
        public Route Route(LanePlace start, LanePlace goal, VehicleClass vehicleClass)
        {
            var found = default(byte);
            var route = default(NativeRoute);
            Interop.Check(Native.de_network_route(Pointer, &start, &goal, vehicleClass, &found,
                &route));
            return found != 0 ? new Route(route) : null;
        }

        /// <summary>The quickest way as one unbroken line with its turns, for a GPS.</summary>
        public Directions Directions(LanePlace start, LanePlace goal, VehicleClass vehicleClass)
        {
            var found = default(byte);
            var directions = default(NativeDirections);
            Interop.Check(Native.de_network_directions(Pointer, &start, &goal, vehicleClass, &found,
                &directions));
            return found != 0 ? new Directions(directions) : null;
        }

        // Zones: named parts of a map, such as districts

        /// <summary>The smallest comes first.</summary>
        public Zone[] Zones()
        {
            NativeZone* zones;
            UIntPtr count;
            Interop.Check(Native.de_network_zones(Pointer, &zones, &count));
            return Zone.CopyAll(zones, count);
        }

        /// <summary>Those that hold a point, the smallest first.</summary>
        public string[] ZonesAt(Vec3 point)
        {
            byte** names;
            UIntPtr count;
            Interop.Check(Native.de_network_zones_at(Pointer, &point, &names, &count));
            return Interop.Texts(names, count);
        }

        public ZoneRelations ZoneRelations(string zone)
        {
            fixed (byte* zoneText = Interop.Utf8(zone, nameof(zone)))
            {
                var relations = default(NativeZoneRelations);
                Interop.Check(Native.de_network_zone_relations(Pointer, zoneText, &relations));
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
                Interop.Check(Native.de_network_mapped_zone(Pointer, mappingText, zoneText, &found,
                    &mapped));
                return found != 0 ? Interop.Text(mapped) : null;
            }
        }

        // Drawing. Where a call takes a `batch`, NULL means all of them.

        public Batch[] Batches()
        {
            Batch* batches;
            UIntPtr count;
            Interop.Check(Native.de_network_batches(Pointer, &batches, &count));
            return Interop.Copy<Batch>(batches, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<Batch> Batches(ref Batch[] buffer)
        {
            Batch* batches;
            UIntPtr count;
            Interop.Check(Native.de_network_batches(Pointer, &batches, &count));
            return Interop.Copy(batches, count, ref buffer);
        }

        /// <summary>The lanes and their edges, to within 2 cm.</summary>
        public Line[] Lines(long? batch = null)
        {
            var batchValue = batch.GetValueOrDefault();
            Line* lines;
            UIntPtr count;
            Interop.Check(Native.de_network_lines(Pointer, batch.HasValue ? &batchValue : null,
                &lines, &count));
            return Interop.Copy<Line>(lines, count);
        }

        /// <summary>The lanes and their edges, to within 2 cm. It copies into <c>buffer</c>, and
        /// makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<Line> Lines(ref Line[] buffer, long? batch = null)
        {
            var batchValue = batch.GetValueOrDefault();
            Line* lines;
            UIntPtr count;
            Interop.Check(Native.de_network_lines(Pointer, batch.HasValue ? &batchValue : null,
                &lines, &count));
            return Interop.Copy(lines, count, ref buffer);
        }

        /// <summary>Roads, pavements and kerbs, to draw and to collide with.</summary>
        public Triangle[] Surface(long? batch = null)
        {
            var batchValue = batch.GetValueOrDefault();
            Triangle* triangles;
            UIntPtr count;
            Interop.Check(Native.de_network_surface(Pointer, batch.HasValue ? &batchValue : null,
                &triangles, &count));
            return Interop.Copy<Triangle>(triangles, count);
        }

        /// <summary>Roads, pavements and kerbs, to draw and to collide with. It copies into
        /// <c>buffer</c>, and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<Triangle> Surface(ref Triangle[] buffer, long? batch = null)
        {
            var batchValue = batch.GetValueOrDefault();
            Triangle* triangles;
            UIntPtr count;
            Interop.Check(Native.de_network_surface(Pointer, batch.HasValue ? &batchValue : null,
                &triangles, &count));
            return Interop.Copy(triangles, count, ref buffer);
        }

        public Marking[] Markings(long? batch = null)
        {
            var batchValue = batch.GetValueOrDefault();
            Marking* markings;
            UIntPtr count;
            Interop.Check(Native.de_network_markings(Pointer, batch.HasValue ? &batchValue : null,
                &markings, &count));
            return Interop.Copy<Marking>(markings, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<Marking> Markings(ref Marking[] buffer, long? batch = null)
        {
            var batchValue = batch.GetValueOrDefault();
            Marking* markings;
            UIntPtr count;
            Interop.Check(Native.de_network_markings(Pointer, batch.HasValue ? &batchValue : null,
                &markings, &count));
            return Interop.Copy(markings, count, ref buffer);
        }

        /// <summary>Pavements and crossings.</summary>
        public WalkwayPoint[] Walkways(long? batch = null)
        {
            var batchValue = batch.GetValueOrDefault();
            WalkwayPoint* points;
            UIntPtr count;
            Interop.Check(Native.de_network_walkways(Pointer, batch.HasValue ? &batchValue : null,
                &points, &count));
            return Interop.Copy<WalkwayPoint>(points, count);
        }

        /// <summary>Pavements and crossings. It copies into <c>buffer</c>, and makes a new one only
        /// if that is null or too short.</summary>
        public ReadOnlySpan<WalkwayPoint> Walkways(ref WalkwayPoint[] buffer, long? batch = null)
        {
            var batchValue = batch.GetValueOrDefault();
            WalkwayPoint* points;
            UIntPtr count;
            Interop.Check(Native.de_network_walkways(Pointer, batch.HasValue ? &batchValue : null,
                &points, &count));
            return Interop.Copy(points, count, ref buffer);
        }

        /// <summary>Parking bays and bus stops.</summary>
        public Bay[] Bays(long? batch = null)
        {
            var batchValue = batch.GetValueOrDefault();
            Bay* bays;
            UIntPtr count;
            Interop.Check(Native.de_network_bays(Pointer, batch.HasValue ? &batchValue : null,
                &bays, &count));
            return Interop.Copy<Bay>(bays, count);
        }

        /// <summary>Parking bays and bus stops. It copies into <c>buffer</c>, and makes a new one
        /// only if that is null or too short.</summary>
        public ReadOnlySpan<Bay> Bays(ref Bay[] buffer, long? batch = null)
        {
            var batchValue = batch.GetValueOrDefault();
            Bay* bays;
            UIntPtr count;
            Interop.Check(Native.de_network_bays(Pointer, batch.HasValue ? &batchValue : null,
                &bays, &count));
            return Interop.Copy(bays, count, ref buffer);
        }

        /// <summary>In order of name.</summary>
        public BusRoute[] BusLines()
        {
            NativeBusRoute* lines;
            UIntPtr count;
            Interop.Check(Native.de_network_bus_lines(Pointer, &lines, &count));
            return BusRoute.CopyAll(lines, count);
        }

        /// <summary>The lanes' centre lines to within 1 cm, in driving order.</summary>
        public LanePoint[] LanePoints()
        {
            LanePoint* points;
            UIntPtr count;
            Interop.Check(Native.de_network_lane_points(Pointer, &points, &count));
            return Interop.Copy<LanePoint>(points, count);
        }

        /// <summary>The lanes' centre lines to within 1 cm, in driving order. It copies into
        /// <c>buffer</c>, and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<LanePoint> LanePoints(ref LanePoint[] buffer)
        {
            LanePoint* points;
            UIntPtr count;
            Interop.Check(Native.de_network_lane_points(Pointer, &points, &count));
            return Interop.Copy(points, count, ref buffer);
        }

        /// <summary>Where cars on two connectors cross or merge, once for each of them.</summary>
        public Conflict[] Conflicts()
        {
            Conflict* conflicts;
            UIntPtr count;
            Interop.Check(Native.de_network_conflicts(Pointer, &conflicts, &count));
            return Interop.Copy<Conflict>(conflicts, count);
        }

        /// <summary>Where cars on two connectors cross or merge, once for each of them. It copies
        /// into <c>buffer</c>, and makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<Conflict> Conflicts(ref Conflict[] buffer)
        {
            Conflict* conflicts;
            UIntPtr count;
            Interop.Check(Native.de_network_conflicts(Pointer, &conflicts, &count));
            return Interop.Copy(conflicts, count, ref buffer);
        }

        /// <summary>The surface and its markings as binary glTF 2.0, in glTF's units and
        /// axes.</summary>
        public byte[] SurfaceGlb()
        {
            var glb = default(NativeBytes);
            Interop.Check(Native.de_network_surface_glb(Pointer, &glb));
            return glb.ToArray();
        }

        /// <summary>The surface and its markings as binary glTF 2.0, in glTF's units and axes. It
        /// copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<byte> SurfaceGlb(ref byte[] buffer)
        {
            var glb = default(NativeBytes);
            Interop.Check(Native.de_network_surface_glb(Pointer, &glb));
            return glb.Copy(ref buffer);
        }

        /// <summary>What the map's signs are written in, for your own signs and
        /// speedometer.</summary>
        public SpeedUnit SpeedUnit()
        {
            var unit = default(SpeedUnit);
            Interop.Check(Native.de_network_speed_unit(Pointer, &unit));
            return unit;
        }

        /// <summary>Of each road that has one, in order of the roads' ids.</summary>
        public StreetName[] StreetNames()
        {
            NativeStreetName* names;
            UIntPtr count;
            Interop.Check(Native.de_network_street_names(Pointer, &names, &count));
            return StreetName.CopyAll(names, count);
        }

        /// <summary>The map's buildings, water and parks as it drew them, so one may overlap a
        /// road.</summary>
        public FootprintPoint[] Footprints()
        {
            FootprintPoint* points;
            UIntPtr count;
            Interop.Check(Native.de_network_footprints(Pointer, &points, &count));
            return Interop.Copy<FootprintPoint>(points, count);
        }

        /// <summary>The map's buildings, water and parks as it drew them, so one may overlap a
        /// road. It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<FootprintPoint> Footprints(ref FootprintPoint[] buffer)
        {
            FootprintPoint* points;
            UIntPtr count;
            Interop.Check(Native.de_network_footprints(Pointer, &points, &count));
            return Interop.Copy(points, count, ref buffer);
        }

        /// <summary>The surface as binary glTF 2.0, with the footprints and an empty node on each
        /// named road. Roads are cut out of the footprints. A game-only SDK cannot do that, and
        /// refuses.</summary>
        public byte[] SceneryGlb()
        {
            var glb = default(NativeBytes);
            Interop.Check(Native.de_network_scenery_glb(Pointer, &glb));
            return glb.ToArray();
        }

        /// <summary>The surface as binary glTF 2.0, with the footprints and an empty node on each
        /// named road. Roads are cut out of the footprints. A game-only SDK cannot do that, and
        /// refuses. It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<byte> SceneryGlb(ref byte[] buffer)
        {
            var glb = default(NativeBytes);
            Interop.Check(Native.de_network_scenery_glb(Pointer, &glb));
            return glb.Copy(ref buffer);
        }

        // Streaming: splitting a network. The bytes are a cache for one version.

        /// <summary>Regions are squares of this <c>size</c>, from 50 m to 5 km. It may be
        /// <c>null</c>: 300 m.</summary>
        public Manifest Split(out RegionBytes[] regions, double? size = null)
        {
            var sizeValue = size.GetValueOrDefault();
            var manifest = default(IntPtr);
            NativeRegionBytes* regionsGiven;
            UIntPtr count;
            Interop.Check(Native.de_network_split(Pointer, size.HasValue ? &sizeValue : null,
                &manifest, &regionsGiven, &count));
            regions = RegionBytes.CopyAll(regionsGiven, count);
            return new Manifest(manifest);
        }
    }
}
