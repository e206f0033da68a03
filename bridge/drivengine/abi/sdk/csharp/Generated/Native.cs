// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeStartOptions
    {
        public uint Size;
        public byte* RuntimeFolder;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeEditorOptions
    {
        public uint Size;
        public Frame Frame;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeImportOptions
    {
        public uint Size;
        public Frame Frame;
        public NativeProgress OnProgress;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeTownOptions
    {
        public uint Size;
        public Frame Frame;
        public int Blocks;
        public byte LeftHand;
        public ulong Seed;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeProblem
    {
        public ProblemKind Kind;
        public long Source;
        public Vec3 Point;
        public byte* Message;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeBakeOptions
    {
        public uint Size;
        public int Workers;
        public NativeProgress OnProgress;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeNetworkOptions
    {
        public uint Size;
        public Frame Frame;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeRoute
    {
        public long* Lanes;
        public UIntPtr LanesCount;
        public double Seconds;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeDirections
    {
        public Vec3* Points;
        public UIntPtr PointsCount;
        public RouteTurn* Turns;
        public UIntPtr TurnsCount;
        public double Length;
        public double Seconds;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeZone
    {
        public byte* Name;
        public Vec3* Outline;
        public UIntPtr OutlineCount;
        public double Height;
        public byte HasHeight;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeZoneRelations
    {
        public byte* Parent;
        public byte HasParent;
        public byte** Children;
        public UIntPtr ChildrenCount;
        public byte** LeadsInto;
        public UIntPtr LeadsIntoCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeBusRoute
    {
        public byte* Name;
        public long* Stops;
        public UIntPtr StopsCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeStreetName
    {
        public long Road;
        public byte* Name;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeRegionBytes
    {
        public long Region;
        public NativeBytes Bytes;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeManifestOptions
    {
        public uint Size;
        public Frame Frame;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeSimOptions
    {
        public uint Size;
        public Frame Frame;
        public ulong Seed;
        public long Threads;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeSpawnOptions
    {
        public uint Size;
        public Physical Physical;
        public double Speed;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeRecordingOptions
    {
        public uint Size;
        public Frame Frame;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeDifference
    {
        public long Step;
        public double Time;
        public byte* Reason;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeVerdict
    {
        public long Steps;
        public byte HasDifference;
        public NativeDifference Difference;
        public byte* StateHash;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeVerifyOptions
    {
        public uint Size;
        public NativeProgress OnProgress;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeReplicatorOptions
    {
        public uint Size;
        public double Rate;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeReplicaOptions
    {
        public uint Size;
        public Frame Frame;
        public double Delay;
    }

    internal static unsafe class Native
    {
        private const string Name = "drivengine";

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* de_error_message();

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_check_version(uint apiVersion);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_start_up(NativeStartOptions* options);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_create(NativeEditorOptions* options, IntPtr* editor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_from_bytes(byte* data, UIntPtr dataCount,
            NativeImportOptions* options, IntPtr* editor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_grid_town(NativeTownOptions* options, IntPtr* editor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_organic_town(NativeTownOptions* options,
            IntPtr* editor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_in_frame(IntPtr editor, Frame* frame, IntPtr* other);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_destroy(IntPtr editor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_frame(IntPtr editor, Frame* frame);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_to_bytes(IntPtr editor, NativeBytes* document);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_repairs(IntPtr editor, NativeProblem** repairs,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_road_ids(IntPtr editor, long** ids, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_junction_ids(IntPtr editor, long** ids,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_signal_plan_ids(IntPtr editor, long** ids,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_road(IntPtr editor, long road, byte** json);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_junction(IntPtr editor, long junction, byte** json);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_signal_plan(IntPtr editor, long plan, byte** json);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_junction_at(IntPtr editor, Port* port, byte* found,
            long* junction);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_script_schema(byte** json);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_apply(IntPtr editor, byte* commands, Made** made,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_run_script(IntPtr editor, byte* script,
            UIntPtr scriptCount, Made** made, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_begin(IntPtr editor, byte* label);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_commit(IntPtr editor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_rollback(IntPtr editor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_undo(IntPtr editor, byte* wasUndone);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_redo(IntPtr editor, byte* wasRedone);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_undo_label(IntPtr editor, byte* found, byte** label);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_redo_label(IntPtr editor, byte* found, byte** label);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_revision(IntPtr editor, long* revision);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_bake(IntPtr editor, NativeBakeOptions* options,
            IntPtr* network);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_bake_for(IntPtr editor, double seconds, byte* found,
            IntPtr* network);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_editor_bake_progress(IntPtr editor, double* share);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_from_bytes(byte* data, UIntPtr dataCount,
            NativeNetworkOptions* options, IntPtr* network);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_to_bytes(IntPtr network, NativeBytes* bytes);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_in_frame(IntPtr network, Frame* frame,
            IntPtr* other);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_destroy(IntPtr network);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_frame(IntPtr network, Frame* frame);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_problems(IntPtr network, NativeProblem** problems,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_left_hand(IntPtr network, byte* leftHand);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_lanes(IntPtr network, Lane** lanes, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_lanes(IntPtr sim, Lane** lanes, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_lights(IntPtr network, SignalLight** lights,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_lights(IntPtr sim, SignalLight** lights, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_nearest_lane(IntPtr network, Vec3* point,
            double within, VehicleClass vehicleClass, byte* found, LanePlace* place);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_nearest_lane(IntPtr sim, Vec3* point, double within,
            VehicleClass vehicleClass, byte* found, LanePlace* place);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_lane_pair(IntPtr network, Vec3* point, double yaw,
            double within, VehicleClass vehicleClass, byte* found, LanePair* pair);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_lane_pair(IntPtr sim, Vec3* point, double yaw,
            double within, VehicleClass vehicleClass, byte* found, LanePair* pair);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_random_place(IntPtr network, ulong seed, Area* area,
            VehicleClass vehicleClass, byte* found, LanePlace* place);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_random_place(IntPtr sim, ulong seed, Area* area,
            VehicleClass vehicleClass, byte* found, LanePlace* place);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_pose_of(IntPtr network, LanePlace* place,
            GroundPose* pose);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_pose_of(IntPtr sim, LanePlace* place, GroundPose* pose);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_route(IntPtr network, LanePlace* start,
            LanePlace* goal, VehicleClass vehicleClass, byte* found, NativeRoute* route);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_route(IntPtr sim, LanePlace* start, LanePlace* goal,
            VehicleClass vehicleClass, byte* found, NativeRoute* route);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_directions(IntPtr network, LanePlace* start,
            LanePlace* goal, VehicleClass vehicleClass, byte* found, NativeDirections* directions);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_directions(IntPtr sim, LanePlace* start, LanePlace* goal,
            VehicleClass vehicleClass, byte* found, NativeDirections* directions);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_zones(IntPtr network, NativeZone** zones,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_manifest_zones(IntPtr manifest, NativeZone** zones,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_zones(IntPtr sim, NativeZone** zones, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_zones_at(IntPtr network, Vec3* point, byte*** names,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_manifest_zones_at(IntPtr manifest, Vec3* point,
            byte*** names, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_zones_at(IntPtr sim, Vec3* point, byte*** names,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_zone_relations(IntPtr network, byte* zone,
            NativeZoneRelations* relations);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_manifest_zone_relations(IntPtr manifest, byte* zone,
            NativeZoneRelations* relations);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_zone_relations(IntPtr sim, byte* zone,
            NativeZoneRelations* relations);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_mapped_zone(IntPtr network, byte* mapping,
            byte* zone, byte* found, byte** mapped);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_manifest_mapped_zone(IntPtr manifest, byte* mapping,
            byte* zone, byte* found, byte** mapped);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_mapped_zone(IntPtr sim, byte* mapping, byte* zone,
            byte* found, byte** mapped);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_batches(IntPtr network, Batch** batches,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_lines(IntPtr network, long* batch, Line** lines,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_surface(IntPtr network, long* batch,
            Triangle** triangles, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_markings(IntPtr network, long* batch,
            Marking** markings, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_walkways(IntPtr network, long* batch,
            WalkwayPoint** points, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_bays(IntPtr network, long* batch, Bay** bays,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_bus_lines(IntPtr network, NativeBusRoute** lines,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_lane_points(IntPtr network, LanePoint** points,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_conflicts(IntPtr network, Conflict** conflicts,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_surface_glb(IntPtr network, NativeBytes* glb);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_speed_unit(IntPtr network, SpeedUnit* unit);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_street_names(IntPtr network,
            NativeStreetName** names, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_footprints(IntPtr network, FootprintPoint** points,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_scenery_glb(IntPtr network, NativeBytes* glb);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_network_split(IntPtr network, double* size, IntPtr* manifest,
            NativeRegionBytes** regions, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_manifest_from_bytes(byte* data, UIntPtr dataCount,
            NativeManifestOptions* options, IntPtr* manifest);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_manifest_to_bytes(IntPtr manifest, NativeBytes* bytes);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_manifest_destroy(IntPtr manifest);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_manifest_frame(IntPtr manifest, Frame* frame);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_manifest_regions(IntPtr manifest, Region** regions,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_manifest_region_of(IntPtr manifest, long lane, byte* found,
            long* region);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_create(IntPtr network, NativeSimOptions* options,
            IntPtr* sim);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_create_streamed(IntPtr manifest,
            NativeSimOptions* options, IntPtr* sim);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_destroy(IntPtr sim);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_frame(IntPtr sim, Frame* frame);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_origin(IntPtr sim, Vec3* origin);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_write_transforms(IntPtr sim, CarTransform* transforms,
            UIntPtr transformsCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_write_trailers(IntPtr sim, CarTransform* transforms,
            UIntPtr transformsCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_write_obstacles(IntPtr sim, Obstacle* obstacles,
            UIntPtr obstaclesCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_write_viewers(IntPtr sim, Viewer* viewers,
            UIntPtr viewersCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_write_ground(IntPtr sim, GroundTile* tiles,
            UIntPtr tilesCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_ground_everywhere(IntPtr sim);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_write_contacts(IntPtr sim, Contact* contacts,
            UIntPtr contactsCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_write_impacts(IntPtr sim, Impact* impacts,
            UIntPtr impactsCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_step(IntPtr sim, double dt);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_capacities(IntPtr sim, Capacities* capacities);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_read_controls(IntPtr sim, Controls* buffer,
            UIntPtr capacity, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_read_cars(IntPtr sim, CarState* buffer, UIntPtr capacity,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_read_cars_in(IntPtr sim, Area* area, CarState* buffer,
            UIntPtr capacity, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_read_signals(IntPtr sim, SignalState* buffer,
            UIntPtr capacity, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_read_events(IntPtr sim, TrafficEvent* buffer,
            UIntPtr capacity, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_stats(IntPtr sim, Stats* stats);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_dropped_events(IntPtr sim, long* dropped);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_state_hash(IntPtr sim, byte** hash);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_explain(IntPtr sim, long car, byte** json);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_standard_spec(IntPtr sim, VehicleClass vehicleClass,
            VehicleSpec* spec);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_spawn(IntPtr sim, LanePlace* place, VehicleSpec* spec,
            NativeSpawnOptions* options, byte* found, long* car);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_adopt(IntPtr sim, BodyTransform* transform,
            VehicleSpec* spec, long* car);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_remove(IntPtr sim, long car);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_physical(IntPtr sim, long car, Physical physical);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_wants_body(IntPtr sim, long car, byte* wantsBody);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_confirm_body(IntPtr sim, long car);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_refuse_body(IntPtr sim, long car);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_has_car(IntPtr sim, long car, byte* hasCar);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_spec_of(IntPtr sim, long car, VehicleSpec* spec);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_state_of(IntPtr sim, long car, CarState* state);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_transform_of(IntPtr sim, long car,
            BodyTransform* transform);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_trailer_transform_of(IntPtr sim, long car,
            BodyTransform* transform);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_trailers(IntPtr sim, CarState** trailers,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_personality_of(IntPtr sim, long car,
            Personality* personality);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_personality(IntPtr sim, long car,
            Personality* personality);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_destination(IntPtr sim, long car, LanePlace* place,
            byte stop);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_route_state(IntPtr sim, long car, RouteState* state);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_task(IntPtr sim, long car, DriverTask* task);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_drive_waypoints(IntPtr sim, long car, Vec3* waypoints,
            UIntPtr waypointsCount, byte loops, byte stops);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_drive_route(IntPtr sim, long car, long* lanes,
            UIntPtr lanesCount, double* end, byte loops, byte stops);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_move_target(IntPtr sim, long car, Vec3* position,
            Vec3* velocity);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_cancel_task(IntPtr sim, long car);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_task_of(IntPtr sim, long car, byte* found,
            TaskState* state);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_conduct_of(IntPtr sim, long car, Conduct* conduct);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_conduct(IntPtr sim, long car, Conduct* conduct);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_report_threat(IntPtr sim, Area* area);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_sound_horn(IntPtr sim, GroundPose* pose);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_add_gate(IntPtr sim, Area* area, byte isOpen,
            long* gate);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_gate_open(IntPtr sim, long gate, byte isOpen);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_remove_gate(IntPtr sim, long gate);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_gate_state(IntPtr sim, long gate, GateState* state);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_populate_people(IntPtr sim, long count, double* reach);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_read_people(IntPtr sim, PersonState* buffer,
            UIntPtr capacity, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_read_walk_signals(IntPtr sim, WalkSignalState* buffer,
            UIntPtr capacity, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_add_person(IntPtr sim, Vec3* position, double* pace,
            byte* found, long* person);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_remove_person(IntPtr sim, long person);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_send_person(IntPtr sim, long person, Vec3* position,
            byte* isSent);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_take_over_person(IntPtr sim, long person,
            GroundPose* pose);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_hand_back_person(IntPtr sim, long person);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_populate_bays(IntPtr sim, double share, double* reach);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_populate_bus_lines(IntPtr sim, long count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_bus_of(IntPtr sim, long car, byte* found,
            BusState* state);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_populate(IntPtr sim, long count, long physical);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_density(IntPtr sim, double* carsPerKm);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_repopulate(IntPtr sim);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_ranges(IntPtr sim, Ranges* ranges);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_ranges(IntPtr sim, Ranges* ranges);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_pool_size(IntPtr sim, VehicleClass vehicleClass,
            long* bodies);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_vehicle_type(IntPtr sim, VehicleSpec* spec);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_type_spec(IntPtr sim, long vehicleType,
            VehicleSpec* spec);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_mix(IntPtr sim, Weight* weights,
            UIntPtr weightsCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_zone_mix(IntPtr sim, byte* zone, Weight* weights,
            UIntPtr weightsCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_zone_density(IntPtr sim, byte* zone, double factor);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_pool_sizes(IntPtr sim, PoolSize** sizes, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_car_details(IntPtr sim, CarDetail** details,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_car_details_in(IntPtr sim, Area* area,
            CarDetail** details, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_weather(IntPtr sim, Weather* weather);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_add_weather_zone(IntPtr sim, Area* area,
            Weather* weather, long* zone);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_remove_weather_zone(IntPtr sim, long zone);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_weather_at(IntPtr sim, Vec3* point, Weather* weather);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_clear_area(IntPtr sim, Area* area, long* removed);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_protected(IntPtr sim, long car, byte isProtected);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_hidden(IntPtr sim, long car, byte isHidden);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_close_area(IntPtr sim, Area* area, long* closure);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_open_area(IntPtr sim, long closure);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_add_speed_zone(IntPtr sim, Area* area, double limit,
            long* zone);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_remove_speed_zone(IntPtr sim, long zone);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_speed_zone_limit(IntPtr sim, Vec3* point, byte* found,
            double* limit);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_readiness(IntPtr sim, long car, Readiness* readiness);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_readiness_summary(IntPtr sim, ReadinessSummary* summary);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_traffic_enabled(IntPtr sim, byte enabled);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_dummy(IntPtr sim, long car, byte dummy);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_driver_seated(IntPtr sim, long car, byte seated);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_command_source(IntPtr sim, long car,
            CommandSource source);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_junction_members(IntPtr sim, JunctionMember** members,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_clock(IntPtr sim, double seconds);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_announce_train(IntPtr sim, long junction, Train* train);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_advise(IntPtr sim, long light, Approach* approach,
            Advice* advice);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_override_light(IntPtr sim, long light, Colour* colour);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_light_damage(IntPtr sim, long light, Bulb bulbs);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_daylight(IntPtr sim, Daylight* daylight);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_report_incident(IntPtr sim, Incident* report,
            Admission* admission);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_update_incident(IntPtr sim, long incident,
            Incident* report);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_cancel_incident(IntPtr sim, long incident);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_incidents(IntPtr sim, IncidentState** incidents,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_assignments(IntPtr sim, Assignment** assignments,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_responder_spec(IntPtr sim, Service service,
            VehicleSpec* spec);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_fleet(IntPtr sim, Responders* fleet);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_fleet(IntPtr sim, Responders* fleet);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_wanted_response(IntPtr sim, int level,
            WantedResponse* response);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_wanted_response(IntPtr sim, int level,
            WantedResponse* response);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_alarm(IntPtr sim, long car, Alarm alarm);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_peer(IntPtr sim, long peer);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_dispatch_bytes(IntPtr sim, NativeBytes* bytes);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_mirror_dispatch(IntPtr sim, byte* data,
            UIntPtr dataCount, long* peer);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_forget_peer(IntPtr sim, long peer);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_start_measuring(IntPtr sim);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_stop_measuring(IntPtr sim);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_metrics(IntPtr sim, Metrics* metrics);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_junction_metrics(IntPtr sim, JunctionMetrics** junctions,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_lane_metrics(IntPtr sim, LaneMetrics** lanes,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_network(IntPtr sim, IntPtr* network);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_manifest(IntPtr sim, byte* found, IntPtr* manifest);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_network(IntPtr sim, IntPtr network);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_set_manifest(IntPtr sim, IntPtr manifest);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_road_revision(IntPtr sim, long* revision);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_load_region(IntPtr sim, byte* data, UIntPtr dataCount,
            long* region);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_evict_region(IntPtr sim, long region);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_region_state(IntPtr sim, long region,
            RegionState* state);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_resident_bytes(IntPtr sim, long* bytes);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_snapshot(IntPtr sim, NativeBytes* snapshot);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_restore(IntPtr sim, byte* snapshot,
            UIntPtr snapshotCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_regions_for(IntPtr sim, byte* snapshot,
            UIntPtr snapshotCount, long** regions, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_start_recording(IntPtr sim);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_is_recording(IntPtr sim, byte* isRecording);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_take_recording(IntPtr sim, NativeBytes* bytes);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_sim_stop_recording(IntPtr sim, NativeBytes* bytes);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_from_bytes(byte* data, UIntPtr dataCount,
            NativeRecordingOptions* options, IntPtr* recording);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_in_frame(IntPtr recording, Frame* frame,
            IntPtr* other);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_destroy(IntPtr recording);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_frame(IntPtr recording, Frame* frame);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_seed(IntPtr recording, ulong* seed);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_duration(IntPtr recording, double* seconds);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_steps(IntPtr recording, long* steps);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_state_hash(IntPtr recording, byte* found,
            byte** hash);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_road_changes(IntPtr recording, double** times,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_document_at(IntPtr recording, double time,
            byte* found, NativeBytes* document);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_cars_at(IntPtr recording, double time,
            CarState** cars, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_trailers_at(IntPtr recording, double time,
            CarState** trailers, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_car_details_at(IntPtr recording, double time,
            CarDetail** details, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_signals_at(IntPtr recording, double time,
            SignalState** signals, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_people_at(IntPtr recording, double time,
            PersonState** people, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_walk_signals_at(IntPtr recording, double time,
            WalkSignalState** signals, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_viewers_at(IntPtr recording, double time,
            Viewer** viewers, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_recording_verify(IntPtr recording,
            NativeVerifyOptions* options, NativeVerdict* verdict);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replicator_create(IntPtr sim,
            NativeReplicatorOptions* options, IntPtr* replicator);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replicator_destroy(IntPtr replicator);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replicator_packets(IntPtr replicator, Area* area,
            NativeBytes** packets, UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replicator_receive(IntPtr replicator, byte* data,
            UIntPtr dataCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replicator_viewers(IntPtr replicator, Viewer** viewers,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replicator_obstacles(IntPtr replicator, Obstacle** obstacles,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_create(NativeReplicaOptions* options,
            IntPtr* replica);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_destroy(IntPtr replica);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_frame(IntPtr replica, Frame* frame);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_set_origin(IntPtr replica, Vec3* origin);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_receive(IntPtr replica, byte* data,
            UIntPtr dataCount);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_advance(IntPtr replica, double dt);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_time(IntPtr replica, byte* found, double* time);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_report(IntPtr replica, Viewer* viewers,
            UIntPtr viewersCount, Obstacle* obstacles, UIntPtr obstaclesCount, NativeBytes* packet);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_cars(IntPtr replica, CarState** cars,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_car_details(IntPtr replica, CarDetail** details,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_trailers(IntPtr replica, CarState** trailers,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_people(IntPtr replica, PersonState** people,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_signals(IntPtr replica, SignalState** signals,
            UIntPtr* count);

        [DllImport(Name, CallingConvention = CallingConvention.Cdecl)]
        public static extern Status de_replica_walk_signals(IntPtr replica,
            WalkSignalState** signals, UIntPtr* count);
    }
}
