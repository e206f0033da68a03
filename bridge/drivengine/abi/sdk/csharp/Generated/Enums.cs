// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    public enum Status : int
    {
        Ok = 1,
        /// <summary>Not finite, out of range, or wrong for the state of things.</summary>
        BadArgument = 2,
        /// <summary>An id names nothing, or something that is gone.</summary>
        UnknownId = 3,
        /// <summary>Bytes cannot be read.</summary>
        BadMap = 4,
        /// <summary>A command does not fit the road document.</summary>
        BadCommand = 5,
        NullPointer = 6,
        /// <summary><c>Count</c> says how many rows are needed.</summary>
        ShortBuffer = 7,
        /// <summary>Destroyed, or of another kind.</summary>
        StaleHandle = 8,
        Busy = 9,
        /// <summary>The library is older than the header.</summary>
        WrongVersion = 10,
        /// <summary>The runtime is missing or broken, or its Python has shut down.</summary>
        NoRuntime = 11,
        OutOfMemory = 12,
        /// <summary>A fault of ours: please report the message.</summary>
        InternalError = 13,
        /// <summary>A snapshot or recording is damaged, or from another map.</summary>
        BadSave = 14,
        /// <summary>It needs import, editing or baking, and the SDK is game-only.</summary>
        NotIncluded = 15,
        /// <summary>It is damaged, from another release, or sent the wrong way.</summary>
        BadPacket = 16,
    }

    public enum Axis : sbyte
    {
        X = 1,
        Y = 2,
        Z = 3,
        MinusX = -1,
        MinusY = -2,
        MinusZ = -3,
    }

    /// <summary>It decides which lanes a vehicle may use, and which turns it is sent
    /// through.</summary>
    public enum VehicleClass : byte
    {
        Car = 0,
        Van = 1,
        Bus = 2,
        Truck = 3,
        Motorbike = 4,
        Bicycle = 5,
        /// <summary>A tractor with a semi-trailer.</summary>
        Articulated = 6,
    }

    /// <summary>Whom a vehicle works for. Dispatch sends any that is not a civilian's.</summary>
    public enum Service : byte
    {
        Civilian = 0,
        Police = 1,
        Fire = 2,
        Ambulance = 3,
    }

    public enum ProblemKind : byte
    {
        UnresolvableSlots = 1,
        FoldedOffset = 2,
        TurnTooTight = 3,
        BadMovement = 4,
        NoSignal = 5,
        Repaired = 6,
    }

    public enum RoadEnd : byte
    {
        Start = 0,
        End = 1,
    }

    public enum Turn : byte
    {
        Straight = 0,
        Left = 1,
        Right = 2,
        UTurn = 3,
    }

    /// <summary>What a driver does at the line before a connector.</summary>
    public enum Rule : byte
    {
        Free = 0,
        GiveWay = 1,
        Stop = 2,
        Signal = 3,
        /// <summary>Give way, but without slowing down to look.</summary>
        Merge = 4,
    }

    public enum RoadType : byte
    {
        Street = 0,
        Motorway = 1,
        OffRoad = 2,
    }

    public enum LineKind : byte
    {
        /// <summary>Centre lines run in driving order.</summary>
        Lane = 0,
        Connector = 1,
        /// <summary>A lane or a connector that no vehicle can drive.</summary>
        Closed = 2,
        Edge = 3,
    }

    public enum SurfaceMaterial : long
    {
        Asphalt = 0,
        Pavement = 1,
        Median = 2,
        Kerb = 3,
    }

    public enum Paint : long
    {
        Edge = 0,
        Solid = 1,
        Dashed = 2,
        /// <summary>Between opposing lanes.</summary>
        Centre = 3,
        StopLine = 4,
        GiveWayLine = 5,
    }

    /// <summary>What people walk on. The last three are crossings.</summary>
    public enum WalkwayKind : byte
    {
        Pavement = 0,
        /// <summary>Beside a street with no pavement; not part of the surface.</summary>
        Verge = 1,
        /// <summary>People wait for a gap.</summary>
        Unmarked = 2,
        /// <summary>Drivers give way.</summary>
        Zebra = 3,
        Signalled = 4,
    }

    public enum BayKind : byte
    {
        Parking = 0,
        /// <summary>Buses stand in the lane.</summary>
        Stop = 1,
        LayBy = 2,
    }

    public enum SpeedUnit : byte
    {
        Kmh = 0,
        Mph = 1,
    }

    public enum FootprintKind : byte
    {
        Building = 0,
        Water = 1,
        Park = 2,
    }

    /// <summary>Who moves a car.</summary>
    public enum Body : byte
    {
        /// <summary>The built-in bicycle model.</summary>
        Kinematic = 0,
        /// <summary>The same, until the host confirms or refuses a body.</summary>
        Pending = 1,
        /// <summary>The host's physics.</summary>
        Physical = 2,
    }

    public enum Indicator : byte
    {
        Off = 0,
        Left = 1,
        Right = 2,
    }

    /// <summary>Who works a car's wheel and pedals.</summary>
    public enum CommandSource : byte
    {
        AI = 0,
        /// <summary>The host does, and gets no controls for the car.</summary>
        Player = 1,
        Nobody = 2,
    }

    public enum Alarm : byte
    {
        Off = 0,
        Lights = 1,
        /// <summary>With the lights: it drives as in an emergency, and traffic makes way.</summary>
        Siren = 2,
    }

    public enum Colour : byte
    {
        Red = 1,
        Amber = 2,
        Green = 3,
        /// <summary>The bulb that should be lit is broken, or the light is switched off.</summary>
        Dark = 4,
    }

    /// <summary>Bits.</summary>
    [Flags]
    public enum Bulb : byte
    {
        Red = 1,
        Amber = 2,
        Green = 4,
    }

    public enum EventKind : byte
    {
        CarAdded = 1,
        CarRemoved = 2,
        /// <summary>The host puts a body there and confirms it, or refuses.</summary>
        BodyWanted = 3,
        /// <summary>The car has become kinematic or is about to be removed.</summary>
        BodyReleased = 4,
        /// <summary>It has lost its lane, and tries to steer back to one.</summary>
        CarLost = 5,
        RedLightRun = 6,
        /// <summary>A step was longer than 0.25 s.</summary>
        Hitch = 7,
        Arrived = 8,
        /// <summary>No way leads to its destination, so it has given it up.</summary>
        NoRoute = 9,
        /// <summary>The host moves its body to it and confirms, or refuses.</summary>
        RecoveryWanted = 10,
        CarRecovered = 11,
        Horn = 12,
        /// <summary>The host loads it when it can.</summary>
        RegionWanted = 13,
        /// <summary>The host evicts it when it likes.</summary>
        RegionUnwanted = 14,
        ResponderAssigned = 15,
        ResponderArrived = 16,
        ResponderReleased = 17,
        IncidentClosed = 18,
        /// <summary>It has left its vehicle for the scene.</summary>
        CrewOnFoot = 19,
        TaskEnded = 20,
        WaypointPassed = 21,
        DriverFrightened = 22,
        DriverCalmed = 23,
        /// <summary>At a stop of its line, where it opens its doors.</summary>
        BusArrived = 24,
        BusDeparted = 25,
    }

    public enum Cause : byte
    {
        /// <summary>A car was removed.</summary>
        ByTheHost = 1,
        /// <summary>It drove off the map.</summary>
        OpenEnd = 2,
        /// <summary>The budget or the density has come down.</summary>
        Surplus = 3,
        FarAway = 4,
        Unseen = 5,
        Jammed = 6,
        AreaCleared = 7,
        RegionEvicted = 8,
        /// <summary>A car was put back on the lanes, or removed because there was no place for
        /// it.</summary>
        Overturned = 9,
        Fallen = 10,
        OffItsLane = 11,
        Wedged = 12,
        /// <summary>A driver sounded the horn.</summary>
        Obstacle = 13,
        StalledTraffic = 14,
        /// <summary>An incident was closed, or a responder released.</summary>
        Resolved = 15,
        /// <summary>By the host, or because the suspect's car is gone.</summary>
        Cancelled = 16,
        /// <summary>The demand has come down; an idle responder is removed so too.</summary>
        NotNeeded = 17,
        /// <summary>It is gone, cannot help itself, or fails the readiness gate.</summary>
        Wrecked = 18,
        /// <summary>No road leads from it to the scene any more, or it is stuck.</summary>
        CutOff = 19,
        /// <summary>By the suspect.</summary>
        LeftBehind = 20,
        /// <summary>A task ended. It may also be <c>Cancelled</c> or <c>Wrecked</c>, or end as its
        /// car is removed.</summary>
        Arrived = 21,
        NoRoute = 22,
        TargetGone = 23,
        Caught = 24,
        Rammed = 25,
        Escaped = 26,
        TimedOut = 27,
        /// <summary>By another task, or by a destination.</summary>
        Replaced = 28,
        /// <summary>A player has the wheel.</summary>
        TakenOver = 29,
        /// <summary>A driver took fright.</summary>
        Froze = 30,
        BackedAway = 31,
        Fled = 32,
        /// <summary>An incident was closed, as nobody could be sent to it.</summary>
        NoResponder = 33,
        /// <summary>A task ended, as the driver found nowhere to park.</summary>
        NoBay = 34,
    }

    /// <summary>Whether a car gets a body.</summary>
    public enum Physical : byte
    {
        ByBudget = 0,
        Always = 1,
        Never = 2,
    }

    public enum RouteState : byte
    {
        Wandering = 0,
        /// <summary>It pulls up until the regions that it needs come.</summary>
        WaitingForRoads = 1,
        UnderWay = 2,
        Parked = 3,
    }

    public enum TaskKind : byte
    {
        GoTo = 1,
        /// <summary>By waypoints, or along a route.</summary>
        Drive = 2,
        Follow = 3,
        /// <summary>Follow a car that waits for it, and park behind that.</summary>
        Escort = 4,
        Chase = 5,
        /// <summary>Get in front, and stop.</summary>
        Block = 6,
        Ram = 7,
        Flee = 8,
        PullOver = 9,
        /// <summary>In a bay near a point.</summary>
        Park = 10,
    }

    public enum Activity : byte
    {
        Standing = 0,
        Walking = 1,
        /// <summary>At a kerb, to cross.</summary>
        Waiting = 2,
        Crossing = 3,
        /// <summary>Out of the way of a vehicle.</summary>
        Dodging = 4,
        /// <summary>From a threat.</summary>
        Fleeing = 5,
        /// <summary>The host moves it.</summary>
        TakenOver = 6,
        AtBusStop = 7,
    }

    public enum WalkSignal : byte
    {
        DontWalk = 1,
        /// <summary>Those on the crossing go on, and nobody steps off.</summary>
        Clearing = 2,
        Walk = 3,
    }

    public enum ReadinessStage : byte
    {
        /// <summary>Traffic is disabled.</summary>
        Simulation = 1,
        /// <summary>Handle, dummy, driver and command source.</summary>
        Vehicle = 2,
        /// <summary>Lane and route.</summary>
        Road = 3,
        Ready = 4,
    }

    public enum Blocker : byte
    {
        TrafficDisabled = 1,
        InvalidHandle = 2,
        Dummy = 3,
        NoDriver = 4,
        /// <summary>It is a player or nobody.</summary>
        CommandSource = 5,
        NoLane = 6,
        /// <summary>It is parked at its destination, or waits for a region.</summary>
        NoRoute = 7,
    }

    /// <summary>How far into a junction a car may drive.</summary>
    public enum Clearance : byte
    {
        NotYet = 0,
        /// <summary>It may enter, and wait there for a gap.</summary>
        ToWaitLine = 1,
        Through = 2,
    }

    public enum Advice : byte
    {
        Stop = 1,
        /// <summary>Be ready to give way.</summary>
        Slow = 2,
        Go = 3,
    }

    public enum IncidentKind : byte
    {
        /// <summary>A suspect, whom the police pursue.</summary>
        Wanted = 1,
        Arrest = 2,
        Fire = 3,
        Injury = 4,
        Scripted = 5,
    }

    public enum Refusal : byte
    {
        /// <summary>Another peer is to own it.</summary>
        NotOurs = 1,
        Duplicate = 2,
        /// <summary>A service that it needs has no vehicles.</summary>
        Unserviceable = 3,
        Unreachable = 4,
        Unsafe = 5,
        /// <summary>It holds 64.</summary>
        RegistryFull = 6,
    }

    public enum ResponderTask : byte
    {
        Attend = 1,
        Pursue = 2,
        /// <summary>Stand in a roadblock.</summary>
        Block = 3,
    }
}
