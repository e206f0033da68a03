// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    public sealed unsafe class Problem
    {
        internal Problem(NativeProblem lent)
        {
            Kind = lent.Kind;
            Source = lent.Source;
            Point = lent.Point;
            Message = Interop.Text(lent.Message);
        }

        public ProblemKind Kind { get; }

        /// <summary>The road or junction.</summary>
        public long Source { get; }

        public Vec3 Point { get; }

        /// <summary>Lengths in it are metres.</summary>
        public string Message { get; }

        internal static Problem[] CopyAll(NativeProblem* rows, UIntPtr count)
        {
            var copies = new Problem[(int)count];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = new Problem(rows[row]);
            }
            return copies;
        }
    }

    /// <summary>Lanes of which each leads into the next or lies beside it.</summary>
    public sealed unsafe class Route
    {
        internal Route(NativeRoute lent)
        {
            Lanes = Interop.Copy<long>(lent.Lanes, lent.LanesCount);
            Seconds = lent.Seconds;
        }

        public long[] Lanes { get; }

        /// <summary>With no traffic and no lights.</summary>
        public double Seconds { get; }

        internal static Route[] CopyAll(NativeRoute* rows, UIntPtr count)
        {
            var copies = new Route[(int)count];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = new Route(rows[row]);
            }
            return copies;
        }
    }

    /// <summary>The way from one place to another. Lengths are seen from above.</summary>
    public sealed unsafe class Directions
    {
        internal Directions(NativeDirections lent)
        {
            Points = Interop.Copy<Vec3>(lent.Points, lent.PointsCount);
            Turns = Interop.Copy<RouteTurn>(lent.Turns, lent.TurnsCount);
            Length = lent.Length;
            Seconds = lent.Seconds;
        }

        public Vec3[] Points { get; }

        public RouteTurn[] Turns { get; }

        public double Length { get; }

        /// <summary>With no traffic and no lights.</summary>
        public double Seconds { get; }

        internal static Directions[] CopyAll(NativeDirections* rows, UIntPtr count)
        {
            var copies = new Directions[(int)count];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = new Directions(rows[row]);
            }
            return copies;
        }
    }

    /// <summary>An upright prism.</summary>
    public sealed unsafe class Zone
    {
        internal Zone(NativeZone lent)
        {
            Name = Interop.Text(lent.Name);
            Outline = Interop.Copy<Vec3>(lent.Outline, lent.OutlineCount);
            Height = lent.HasHeight != 0 ? lent.Height : (double?)null;
        }

        public string Name { get; }

        public Vec3[] Outline { get; }

        /// <summary>Above the outline's lowest point; without one, every deck.</summary>
        public double? Height { get; }

        internal static Zone[] CopyAll(NativeZone* rows, UIntPtr count)
        {
            var copies = new Zone[(int)count];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = new Zone(rows[row]);
            }
            return copies;
        }
    }

    public sealed unsafe class ZoneRelations
    {
        internal ZoneRelations(NativeZoneRelations lent)
        {
            Parent = lent.HasParent != 0 ? Interop.Text(lent.Parent) : null;
            Children = Interop.Texts(lent.Children, lent.ChildrenCount);
            LeadsInto = Interop.Texts(lent.LeadsInto, lent.LeadsIntoCount);
        }

        /// <summary>The smallest zone that contains all of it.</summary>
        public string Parent { get; }

        public string[] Children { get; }

        /// <summary>The zones that a lane enters straight from this one.</summary>
        public string[] LeadsInto { get; }

        internal static ZoneRelations[] CopyAll(NativeZoneRelations* rows, UIntPtr count)
        {
            var copies = new ZoneRelations[(int)count];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = new ZoneRelations(rows[row]);
            }
            return copies;
        }
    }

    /// <summary>A bus line as it is baked. After its last stop it begins again.</summary>
    public sealed unsafe class BusRoute
    {
        internal BusRoute(NativeBusRoute lent)
        {
            Name = Interop.Text(lent.Name);
            Stops = Interop.Copy<long>(lent.Stops, lent.StopsCount);
        }

        public string Name { get; }

        /// <summary>The ids of bays.</summary>
        public long[] Stops { get; }

        internal static BusRoute[] CopyAll(NativeBusRoute* rows, UIntPtr count)
        {
            var copies = new BusRoute[(int)count];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = new BusRoute(rows[row]);
            }
            return copies;
        }
    }

    /// <summary>What people call a road. A long street is many roads with one name.</summary>
    public sealed unsafe class StreetName
    {
        internal StreetName(NativeStreetName lent)
        {
            Road = lent.Road;
            Name = Interop.Text(lent.Name);
        }

        /// <summary>The <c>Source</c> of its lanes.</summary>
        public long Road { get; }

        public string Name { get; }

        internal static StreetName[] CopyAll(NativeStreetName* rows, UIntPtr count)
        {
            var copies = new StreetName[(int)count];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = new StreetName(rows[row]);
            }
            return copies;
        }
    }

    public sealed unsafe class RegionBytes
    {
        internal RegionBytes(NativeRegionBytes lent)
        {
            Region = lent.Region;
            Bytes = lent.Bytes.ToArray();
        }

        public long Region { get; }

        public byte[] Bytes { get; }

        internal static RegionBytes[] CopyAll(NativeRegionBytes* rows, UIntPtr count)
        {
            var copies = new RegionBytes[(int)count];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = new RegionBytes(rows[row]);
            }
            return copies;
        }
    }

    /// <summary>The first step that did not go as it was recorded.</summary>
    public sealed unsafe class Difference
    {
        internal Difference(NativeDifference lent)
        {
            Step = lent.Step;
            Time = lent.Time;
            Reason = Interop.Text(lent.Reason);
        }

        /// <summary>From 1.</summary>
        public long Step { get; }

        public double Time { get; }

        public string Reason { get; }

        internal static Difference[] CopyAll(NativeDifference* rows, UIntPtr count)
        {
            var copies = new Difference[(int)count];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = new Difference(rows[row]);
            }
            return copies;
        }
    }

    /// <summary>What came of running a recording again.</summary>
    public sealed unsafe class Verdict
    {
        internal Verdict(NativeVerdict lent)
        {
            Steps = lent.Steps;
            Difference = lent.HasDifference != 0 ? new Difference(lent.Difference) : null;
            StateHash = Interop.Text(lent.StateHash);
        }

        /// <summary>That went as they were recorded.</summary>
        public long Steps { get; }

        public Difference Difference { get; }

        /// <summary>Where the run ended.</summary>
        public string StateHash { get; }

        internal static Verdict[] CopyAll(NativeVerdict* rows, UIntPtr count)
        {
            var copies = new Verdict[(int)count];
            for (int row = 0; row < copies.Length; row++)
            {
                copies[row] = new Verdict(rows[row]);
            }
            return copies;
        }
    }
}
