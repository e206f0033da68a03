// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Vec3
    {
        public double X;
        public double Y;
        public double Z;

        public Vec3(double x, double y, double z)
        {
            X = x;
            Y = y;
            Z = z;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Quat
    {
        public double X;
        public double Y;
        public double Z;
        public double W;

        public Quat(double x, double y, double z, double w)
        {
            X = x;
            Y = y;
            Z = z;
            W = w;
        }
    }

    /// <summary>How the host measures the world. Its handedness follows from the three
    /// axes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Frame
    {
        public double UnitsPerMetre;
        /// <summary>Where the map's +x, +y and +z point.</summary>
        public Axis East;
        /// <summary>Where the map's +x, +y and +z point.</summary>
        public Axis North;
        /// <summary>Where the map's +x, +y and +z point.</summary>
        public Axis Up;
        /// <summary>Where an unrotated car faces.</summary>
        public Axis ModelForward;
        private byte _degrees;
        /// <summary>The host's, in the map's metres.</summary>
        public Vec3 Origin;

        /// <summary>For angles and angular velocities.</summary>
        public bool Degrees
        {
            get => _degrees != 0;
            set => _degrees = Interop.Byte(value);
        }

        public static Frame Native => new Frame
        {
            UnitsPerMetre = 1,
            East = Axis.X,
            North = Axis.Y,
            Up = Axis.Z,
            ModelForward = Axis.X,
            Degrees = false,
            Origin = new Vec3(0, 0, 0),
        };

        public static Frame Unreal => new Frame
        {
            UnitsPerMetre = 100,
            East = Axis.X,
            North = Axis.MinusY,
            Up = Axis.Z,
            ModelForward = Axis.X,
            Degrees = true,
            Origin = new Vec3(0, 0, 0),
        };

        public static Frame Unity => new Frame
        {
            UnitsPerMetre = 1,
            East = Axis.X,
            North = Axis.Z,
            Up = Axis.Y,
            ModelForward = Axis.Z,
            Degrees = true,
            Origin = new Vec3(0, 0, 0),
        };

        public static Frame Godot => new Frame
        {
            UnitsPerMetre = 1,
            East = Axis.X,
            North = Axis.MinusZ,
            Up = Axis.Y,
            ModelForward = Axis.Z,
            Degrees = false,
            Origin = new Vec3(0, 0, 0),
        };

        public static Frame Panda3d => new Frame
        {
            UnitsPerMetre = 1,
            East = Axis.X,
            North = Axis.Y,
            Up = Axis.Z,
            ModelForward = Axis.Y,
            Degrees = true,
            Origin = new Vec3(0, 0, 0),
        };
    }

    /// <summary>An upright cylinder.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Area
    {
        public Vec3 Centre;
        public double Radius;
        private double _height;
        private byte _hasHeight;

        /// <summary>Half of it above the centre; without one, every deck.</summary>
        public double? Height
        {
            get => _hasHeight != 0 ? _height : (double?)null;
            set
            {
                _hasHeight = Interop.Byte(value.HasValue);
                _height = value.GetValueOrDefault();
            }
        }
    }

    /// <summary>A point on a lane's centre line.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct LanePlace
    {
        public long Lane;
        /// <summary>From the lane's start, seen from above.</summary>
        public double Distance;
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Port
    {
        public long Road;
        public RoadEnd End;
    }

    /// <summary>What one command made, if it made anything.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Made
    {
        private long _id;
        private byte _hasId;

        public long? Id
        {
            get => _hasId != 0 ? _id : (long?)null;
            set
            {
                _hasId = Interop.Byte(value.HasValue);
                _id = value.GetValueOrDefault();
            }
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Lane
    {
        public long Id;
        /// <summary>The road or junction that it comes from.</summary>
        public long Source;
        /// <summary>The lane that leads into it, if it is a connector.</summary>
        public long Approach;
        public double Length;
        public double SpeedLimit;
        /// <summary>Bit k is set if vehicle class k is sent along it; 0 means closed.</summary>
        public byte Classes;
        private byte _isConnector;
        public Turn Turn;
        public Rule Rule;
        public RoadType RoadType;
        private byte _isOneWay;
        private byte _isEntry;
        private byte _isExit;

        /// <summary>It leads through a junction.</summary>
        public bool IsConnector
        {
            get => _isConnector != 0;
            set => _isConnector = Interop.Byte(value);
        }

        /// <summary>Its road has no lane in the other direction.</summary>
        public bool IsOneWay
        {
            get => _isOneWay != 0;
            set => _isOneWay = Interop.Byte(value);
        }

        /// <summary>Cars enter the map at its start.</summary>
        public bool IsEntry
        {
            get => _isEntry != 0;
            set => _isEntry = Interop.Byte(value);
        }

        public bool IsExit
        {
            get => _isExit != 0;
            set => _isExit = Interop.Byte(value);
        }
    }

    /// <summary>Where the light of a connector belongs: the middle of its stop line, facing as its
    /// traffic.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct SignalLight
    {
        /// <summary>The connector, which names the light.</summary>
        public long Lane;
        /// <summary>The lane that leads into it.</summary>
        public long Approach;
        public Vec3 Position;
        public double Yaw;
        public double Width;
        public Turn Turn;
    }

    /// <summary>Where a car would stand, and the yaw that it would have there.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct GroundPose
    {
        public Vec3 Position;
        public double Yaw;
    }

    /// <summary>A place on a lane, and the place abreast of it on the nearest lane the other
    /// way.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct LanePair
    {
        public LanePlace Along;
        private LanePlace _against;
        private byte _hasAgainst;

        public LanePlace? Against
        {
            get => _hasAgainst != 0 ? _against : (LanePlace?)null;
            set
            {
                _hasAgainst = Interop.Byte(value.HasValue);
                _against = value.GetValueOrDefault();
            }
        }
    }

    /// <summary>A junction at which there is a choice, or the route turns.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct RouteTurn
    {
        /// <summary>Where the route enters it.</summary>
        public Vec3 Position;
        /// <summary>From the route's start.</summary>
        public double Distance;
        public Turn Turn;
        private byte _isRoundabout;

        public bool IsRoundabout
        {
            get => _isRoundabout != 0;
            set => _isRoundabout = Interop.Byte(value);
        }
    }

    /// <summary>A square of the map. Its digest changes only with what is drawn, so keep what you
    /// have built.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Batch
    {
        public long Id;
        public long Digest;
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Line
    {
        public Vec3 Start;
        public Vec3 End;
        private long _lane;
        private byte _hasLane;
        public LineKind Kind;

        public long? Lane
        {
            get => _hasLane != 0 ? _lane : (long?)null;
            set
            {
                _hasLane = Interop.Byte(value.HasValue);
                _lane = value.GetValueOrDefault();
            }
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Triangle
    {
        /// <summary>Anticlockwise, seen from outside.</summary>
        public Vec3 Corner0, Corner1, Corner2;
        public SurfaceMaterial Material;
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Marking
    {
        public Vec3 Start;
        public Vec3 End;
        /// <summary>How far along its line it starts, to keep dashes in step.</summary>
        public double Along;
        public Paint Paint;
    }

    /// <summary>A point of a walkway's centre line. Those of one walkway follow one
    /// another.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct WalkwayPoint
    {
        public long Walkway;
        public Vec3 Position;
        public double Distance;
        public double Width;
        public WalkwayKind Kind;
    }

    /// <summary>A parking bay or a bus stop. A stop in the lane lies on that lane's centre
    /// line.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Bay
    {
        public long Id;
        public long Lane;
        public Vec3 Position;
        public double Yaw;
        public double Length;
        public double Width;
        public BayKind Kind;
        private byte _isOnLeft;

        public bool IsOnLeft
        {
            get => _isOnLeft != 0;
            set => _isOnLeft = Interop.Byte(value);
        }
    }

    /// <summary>A corner of a building, of water or of a park. Those of one ring follow one
    /// another.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct FootprintPoint
    {
        public long Footprint;
        /// <summary>0 is the outline, and the others are holes.</summary>
        public long Ring;
        public Vec3 Position;
        /// <summary>Of a building's roof.</summary>
        public double Height;
        public FootprintKind Kind;
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct LanePoint
    {
        public long Lane;
        public Vec3 Position;
        public double Distance;
        public double Width;
    }

    /// <summary>A car on the connector <c>Lane</c> can touch one on <c>Other</c> from when its nose
    /// is <c>Enter</c> along it, until its tail is <c>Leave</c> along it.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Conflict
    {
        public long Lane;
        public long Other;
        public double Enter;
        public double Leave;
        private byte _givesWay;

        /// <summary>By the junction's rules, lights apart.</summary>
        public bool GivesWay
        {
            get => _givesWay != 0;
            set => _givesWay = Interop.Byte(value);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Region
    {
        public long Id;
        /// <summary>The lowest and the highest of a box that covers its lanes.</summary>
        public Vec3 Corner0, Corner1;
    }

    /// <summary>Where a car is and how it moves.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct BodyTransform
    {
        /// <summary>The centre of the footprint, at road level.</summary>
        public Vec3 Position;
        public Quat Rotation;
        /// <summary>Of <c>Position</c>.</summary>
        public Vec3 Velocity;
        /// <summary>About the world's axes.</summary>
        public Vec3 AngularVelocity;
        private byte _grounded;

        public bool Grounded
        {
            get => _grounded != 0;
            set => _grounded = Interop.Byte(value);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct CarTransform
    {
        public long Car;
        public BodyTransform Transform;
    }

    /// <summary>A box that traffic has to avoid: the player, a pedestrian, debris. At most 100
    /// m.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Obstacle
    {
        public Vec3 Position;
        public Quat Rotation;
        public Vec3 Velocity;
        public double Length;
        public double Width;
    }

    /// <summary>A camera round which cars and bodies are spent.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Viewer
    {
        public Vec3 Position;
        public Vec3 Velocity;
        /// <summary>The axis of its view cone, of any length.</summary>
        public Vec3 Direction;
        /// <summary>Across the whole cone, so a camera's diagonal one.</summary>
        public double FieldOfView;
        /// <summary>Beyond which it sees no car.</summary>
        public double ViewDistance;
    }

    /// <summary>Two opposite corners of a rectangle, seen from above, whose sides run along the
    /// axes.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct GroundTile
    {
        public Vec3 Corner0, Corner1;
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Contact
    {
        public long Car;
        private long _otherCar;
        private byte _hasOtherCar;

        public long? OtherCar
        {
            get => _hasOtherCar != 0 ? _otherCar : (long?)null;
            set
            {
                _hasOtherCar = Interop.Byte(value.HasValue);
                _otherCar = value.GetValueOrDefault();
            }
        }
    }

    /// <summary>A contact, and how hard it was.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Impact
    {
        public long Car;
        private long _otherCar;
        /// <summary>At which the two bodies met, along the normal of their contact.</summary>
        public double Speed;
        private byte _hasOtherCar;

        public long? OtherCar
        {
            get => _hasOtherCar != 0 ? _otherCar : (long?)null;
            set
            {
                _hasOtherCar = Interop.Byte(value.HasValue);
                _otherCar = value.GetValueOrDefault();
            }
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Controls
    {
        public long Car;
        /// <summary>-1 to 1, positive to the driver's right in every frame.</summary>
        public double Steering;
        /// <summary>-1 to 1, negative in reverse.</summary>
        public double Throttle;
        /// <summary>0 to 1, and 0 whenever there is throttle.</summary>
        public double Brake;
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct CarState
    {
        public long Car;
        public Vec3 Position;
        /// <summary>A two-wheeler's leans into a bend.</summary>
        public Quat Rotation;
        public Vec3 Velocity;
        public double Yaw;
        /// <summary>Forwards.</summary>
        public double Speed;
        public double Length;
        public double Width;
        public double Steering;
        public double Throttle;
        public double Brake;
        private long _lane;
        /// <summary>Of the car's centre along the lane.</summary>
        public double Distance;
        private byte _hasLane;
        public Body Body;
        public VehicleClass VehicleClass;
        public Indicator Indicator;
        private byte _brakeLights;
        public CommandSource CommandSource;
        public Service Service;
        public Alarm Alarm;

        public long? Lane
        {
            get => _hasLane != 0 ? _lane : (long?)null;
            set
            {
                _hasLane = Interop.Byte(value.HasValue);
                _lane = value.GetValueOrDefault();
            }
        }

        public bool BrakeLights
        {
            get => _brakeLights != 0;
            set => _brakeLights = Interop.Byte(value);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct SignalState
    {
        public long Lane;
        private double _remaining;
        /// <summary>0 to 1.</summary>
        public double Brightness;
        private byte _hasRemaining;
        /// <summary>What to show.</summary>
        public Colour Colour;
        /// <summary>What drivers obey.</summary>
        public Colour PhaseColour;
        public Bulb Damage;
        private byte _isProtected;
        private byte _pedestrians;

        /// <summary>Seconds until <c>PhaseColour</c> changes. Not where traffic decides, or the
        /// colour never changes.</summary>
        public double? Remaining
        {
            get => _hasRemaining != 0 ? _remaining : (double?)null;
            set
            {
                _hasRemaining = Interop.Byte(value.HasValue);
                _remaining = value.GetValueOrDefault();
            }
        }

        /// <summary>Green with right of way over everything that crosses.</summary>
        public bool IsProtected
        {
            get => _isProtected != 0;
            set => _isProtected = Interop.Byte(value);
        }

        /// <summary>They may cross now.</summary>
        public bool Pedestrians
        {
            get => _pedestrians != 0;
            set => _pedestrians = Interop.Byte(value);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct TrafficEvent
    {
        public double Time;
        private long _car;
        private long _region;
        private long _incident;
        private byte _hasCar;
        private byte _hasRegion;
        private byte _hasIncident;
        private byte _hasCause;
        public EventKind Kind;
        private Cause _cause;

        public long? Car
        {
            get => _hasCar != 0 ? _car : (long?)null;
            set
            {
                _hasCar = Interop.Byte(value.HasValue);
                _car = value.GetValueOrDefault();
            }
        }

        public long? Region
        {
            get => _hasRegion != 0 ? _region : (long?)null;
            set
            {
                _hasRegion = Interop.Byte(value.HasValue);
                _region = value.GetValueOrDefault();
            }
        }

        public long? Incident
        {
            get => _hasIncident != 0 ? _incident : (long?)null;
            set
            {
                _hasIncident = Interop.Byte(value.HasValue);
                _incident = value.GetValueOrDefault();
            }
        }

        public Cause? Cause
        {
            get => _hasCause != 0 ? _cause : (Cause?)null;
            set
            {
                _hasCause = Interop.Byte(value.HasValue);
                _cause = value.GetValueOrDefault();
            }
        }
    }

    /// <summary>Rows that are enough for the cars that there are, and for those that may be added
    /// unasked. Ask again after adding cars, or changing the population or the fleet.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Capacities
    {
        internal uint Size;
        private UIntPtr _cars;
        private UIntPtr _controls;
        private UIntPtr _signals;

        public int Cars
        {
            get => (int)_cars;
            set => _cars = (UIntPtr)value;
        }

        public int Controls
        {
            get => (int)_controls;
            set => _controls = (UIntPtr)value;
        }

        public int Signals
        {
            get => (int)_signals;
            set => _signals = (UIntPtr)value;
        }
    }

    /// <summary>How things stand, and what has happened since the start.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Stats
    {
        internal uint Size;
        public double Time;
        public long Cars;
        public long PhysicalCars;
        /// <summary>Ambient cars that are wanted and that are not on the road.</summary>
        public long Shortfall;
        public long Contacts;
        public long RedLightViolations;
        /// <summary>Times that a car was put back on the lanes, or replaced.</summary>
        public long Recoveries;
        /// <summary>Times that a car strayed from its lane, or was moved off it.</summary>
        public long Rematches;
        /// <summary>Cars that were removed for being far away or unseen.</summary>
        public long Recycled;
        /// <summary>Cars removed from a jam that nobody watched.</summary>
        public long ClearedFromJams;
        public long LaneChanges;
        /// <summary>After a missed lane change.</summary>
        public long Reroutes;
        /// <summary>With <c>OtherExits</c> and <c>Reversals</c>, the steps that break a
        /// wait.</summary>
        public long Creeps;
        public long OtherExits;
        public long Reversals;
        public long Hitches;
        public double DroppedSeconds;
    }

    /// <summary>What a driver has to know about a vehicle. It needs no mass, power or
    /// gains.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct VehicleSpec
    {
        internal uint Size;
        public VehicleClass VehicleClass;
        public Service Service;
        /// <summary>1.5 to 12 m.</summary>
        public double Length;
        /// <summary>0.5 to 2.6 m.</summary>
        public double Width;
        /// <summary>1 to 8 m.</summary>
        public double Wheelbase;
        /// <summary>How far the middle of the wheelbase lies ahead of the centre.</summary>
        public double AxleOffset;
        /// <summary>The front wheels turn by <c>SteeringLock</c> * |steering| ^
        /// <c>SteeringExponent</c>.</summary>
        public double SteeringLock;
        public double SteeringExponent;
        private byte _hasVehicleType;
        private byte _hasTopSpeed;
        private byte _hasMostAcceleration;
        private byte _hasMostBraking;
        private byte _hasMostCornering;
        private byte _hasSteeringDelay;
        private long _vehicleType;
        private double _topSpeed;
        private double _mostAcceleration;
        private double _mostBraking;
        private double _mostCornering;
        private double _steeringDelay;
        private byte _hasHitch;
        private byte _hasTrailerLength;
        private byte _hasTrailerWheelbase;
        private byte _hasTrailerOverhang;
        private double _hitch;
        private double _trailerLength;
        private double _trailerWheelbase;
        private double _trailerOverhang;

        /// <summary>The host's own number for it, below 2^31.</summary>
        public long? VehicleType
        {
            get => _hasVehicleType != 0 ? _vehicleType : (long?)null;
            set
            {
                _hasVehicleType = Interop.Byte(value.HasValue);
                _vehicleType = value.GetValueOrDefault();
            }
        }

        /// <summary>2 to 150 m/s; without one, a bus has 100 km/h and a truck 90.</summary>
        public double? TopSpeed
        {
            get => _hasTopSpeed != 0 ? _topSpeed : (double?)null;
            set
            {
                _hasTopSpeed = Interop.Byte(value.HasValue);
                _topSpeed = value.GetValueOrDefault();
            }
        }

        /// <summary>0.5 to 20 m/s^2 at full throttle, on a dry and level road.</summary>
        public double? MostAcceleration
        {
            get => _hasMostAcceleration != 0 ? _mostAcceleration : (double?)null;
            set
            {
                _hasMostAcceleration = Interop.Byte(value.HasValue);
                _mostAcceleration = value.GetValueOrDefault();
            }
        }

        /// <summary>1.5 to 30 m/s^2 at full brake, on the same.</summary>
        public double? MostBraking
        {
            get => _hasMostBraking != 0 ? _mostBraking : (double?)null;
            set
            {
                _hasMostBraking = Interop.Byte(value.HasValue);
                _mostBraking = value.GetValueOrDefault();
            }
        }

        /// <summary>1.5 to 30 m/s^2, beyond which it slides or tips.</summary>
        public double? MostCornering
        {
            get => _hasMostCornering != 0 ? _mostCornering : (double?)null;
            set
            {
                _hasMostCornering = Interop.Byte(value.HasValue);
                _mostCornering = value.GetValueOrDefault();
            }
        }

        /// <summary>0 to 0.5 s until the wheels follow, as a first guess.</summary>
        public double? SteeringDelay
        {
            get => _hasSteeringDelay != 0 ? _steeringDelay : (double?)null;
            set
            {
                _hasSteeringDelay = Interop.Byte(value.HasValue);
                _steeringDelay = value.GetValueOrDefault();
            }
        }

        /// <summary>0 to 4 m behind the tractor's centre. An articulated lorry needs all four, and
        /// the sizes above are then those of its tractor.</summary>
        public double? Hitch
        {
            get => _hasHitch != 0 ? _hitch : (double?)null;
            set
            {
                _hasHitch = Interop.Byte(value.HasValue);
                _hitch = value.GetValueOrDefault();
            }
        }

        /// <summary>6 to 14 m. An articulated lorry needs all four, and the sizes above are then
        /// those of its tractor.</summary>
        public double? TrailerLength
        {
            get => _hasTrailerLength != 0 ? _trailerLength : (double?)null;
            set
            {
                _hasTrailerLength = Interop.Byte(value.HasValue);
                _trailerLength = value.GetValueOrDefault();
            }
        }

        /// <summary>4 to 8.2 m from the kingpin back to the middle of the axles. An articulated
        /// lorry needs all four, and the sizes above are then those of its tractor.</summary>
        public double? TrailerWheelbase
        {
            get => _hasTrailerWheelbase != 0 ? _trailerWheelbase : (double?)null;
            set
            {
                _hasTrailerWheelbase = Interop.Byte(value.HasValue);
                _trailerWheelbase = value.GetValueOrDefault();
            }
        }

        /// <summary>0 to 2.1 m from the kingpin to the trailer's front. An articulated lorry needs
        /// all four, and the sizes above are then those of its tractor.</summary>
        public double? TrailerOverhang
        {
            get => _hasTrailerOverhang != 0 ? _trailerOverhang : (double?)null;
            set
            {
                _hasTrailerOverhang = Interop.Byte(value.HasValue);
                _trailerOverhang = value.GetValueOrDefault();
            }
        }

        internal bool IsSameAs(VehicleSpec other)
        {
            return VehicleClass == other.VehicleClass && Service == other.Service
                && Length == other.Length && Width == other.Width && Wheelbase == other.Wheelbase
                && AxleOffset == other.AxleOffset && SteeringLock == other.SteeringLock
                && SteeringExponent == other.SteeringExponent && VehicleType == other.VehicleType
                && TopSpeed == other.TopSpeed && MostAcceleration == other.MostAcceleration
                && MostBraking == other.MostBraking && MostCornering == other.MostCornering
                && SteeringDelay == other.SteeringDelay && Hitch == other.Hitch
                && TrailerLength == other.TrailerLength
                && TrailerWheelbase == other.TrailerWheelbase
                && TrailerOverhang == other.TrailerOverhang;
        }
    }

    /// <summary>A driver's habits. Any values within the limits drive safely.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Personality
    {
        internal uint Size;
        /// <summary>Times the speed limit, 0.1 to 1.5.</summary>
        public double SpeedFactor;
        /// <summary>1 to 5 s behind the car ahead.</summary>
        public double Headway;
        /// <summary>1 to 6 m behind it, when standing.</summary>
        public double QueueGap;
        /// <summary>1 to 4 m/s^2.</summary>
        public double Acceleration;
        /// <summary>1.2 to 3.2 m/s^2, in comfort.</summary>
        public double Braking;
        /// <summary>1 to 4 m/s^2.</summary>
        public double Cornering;
        /// <summary>2 to 4 m/s^2: the most, to stop for amber.</summary>
        public double AmberBraking;
        /// <summary>0 to 2.5 s, to a light that turns green.</summary>
        public double ReactionTime;
        /// <summary>0.5 to 2 m that it stops short of a line.</summary>
        public double LineGap;
        /// <summary>-0.3 to 0.3 m to the left of its lane's centre, on average.</summary>
        public double LineOffset;
        /// <summary>0 to 0.3 m by which it sways to either side of that.</summary>
        public double Wander;
    }

    /// <summary>What a driver is to do. Its target is either a <c>Car</c> or a <c>Position</c>;
    /// <c>PullOver</c> has none.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct DriverTask
    {
        internal uint Size;
        public TaskKind Kind;
        private byte _hasCar;
        private byte _hasPosition;
        private byte _hasDistance;
        private byte _hasTimeLimit;
        private byte _stops;
        private long _car;
        private Vec3 _position;
        /// <summary>Of a target at <c>Position</c>.</summary>
        public Vec3 Velocity;
        private double _distance;
        /// <summary>To the target's left, for a car that races; at most 10 m.</summary>
        public double Aside;
        private double _timeLimit;

        /// <summary>At the end of <c>GoTo</c>, rather than driving on.</summary>
        public bool Stops
        {
            get => _stops != 0;
            set => _stops = Interop.Byte(value);
        }

        public long? Car
        {
            get => _hasCar != 0 ? _car : (long?)null;
            set
            {
                _hasCar = Interop.Byte(value.HasValue);
                _car = value.GetValueOrDefault();
            }
        }

        public Vec3? Position
        {
            get => _hasPosition != 0 ? _position : (Vec3?)null;
            set
            {
                _hasPosition = Interop.Byte(value.HasValue);
                _position = value.GetValueOrDefault();
            }
        }

        /// <summary>To keep from the target, or to flee by.</summary>
        public double? Distance
        {
            get => _hasDistance != 0 ? _distance : (double?)null;
            set
            {
                _hasDistance = Interop.Byte(value.HasValue);
                _distance = value.GetValueOrDefault();
            }
        }

        public double? TimeLimit
        {
            get => _hasTimeLimit != 0 ? _timeLimit : (double?)null;
            set
            {
                _hasTimeLimit = Interop.Byte(value.HasValue);
                _timeLimit = value.GetValueOrDefault();
            }
        }

        public static DriverTask Default => new DriverTask
        {
            Kind = TaskKind.GoTo,
            Stops = true,
            Velocity = new Vec3(0, 0, 0),
            Aside = 0,
        };
    }

    /// <summary>How far a driver is with its task.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct TaskState
    {
        internal uint Size;
        public TaskKind Kind;
        /// <summary>The index of the next waypoint or lane of a <c>Drive</c>, and else 0.</summary>
        public long Waypoint;
        /// <summary>In a straight line, to the target or to that waypoint.</summary>
        public double Distance;
    }

    /// <summary>What a driver may do. With any of the last four it races: it picks its own line
    /// through the traffic, and corners at the limit of its vehicle.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Conduct
    {
        internal uint Size;
        private byte _hasSpeed;
        private double _speed;
        private byte _runsLights;
        private byte _runsSigns;
        private byte _exceedsLimit;
        private byte _usesOncomingLane;
        private byte _usesPavements;
        private byte _usesOpenGround;

        /// <summary>Without one, it drives as its habit is.</summary>
        public double? Speed
        {
            get => _hasSpeed != 0 ? _speed : (double?)null;
            set
            {
                _hasSpeed = Interop.Byte(value.HasValue);
                _speed = value.GetValueOrDefault();
            }
        }

        public bool RunsLights
        {
            get => _runsLights != 0;
            set => _runsLights = Interop.Byte(value);
        }

        public bool RunsSigns
        {
            get => _runsSigns != 0;
            set => _runsSigns = Interop.Byte(value);
        }

        public bool ExceedsLimit
        {
            get => _exceedsLimit != 0;
            set => _exceedsLimit = Interop.Byte(value);
        }

        public bool UsesOncomingLane
        {
            get => _usesOncomingLane != 0;
            set => _usesOncomingLane = Interop.Byte(value);
        }

        public bool UsesPavements
        {
            get => _usesPavements != 0;
            set => _usesPavements = Interop.Byte(value);
        }

        public bool UsesOpenGround
        {
            get => _usesOpenGround != 0;
            set => _usesOpenGround = Interop.Byte(value);
        }

        public static Conduct Default => new Conduct
        {
            RunsLights = false,
            RunsSigns = false,
            ExceedsLimit = false,
            UsesOncomingLane = false,
            UsesPavements = false,
            UsesOpenGround = false,
        };

        public static Conduct Reckless => new Conduct
        {
            RunsLights = true,
            RunsSigns = true,
            ExceedsLimit = true,
            UsesOncomingLane = true,
            UsesPavements = true,
            UsesOpenGround = true,
        };
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct GateState
    {
        internal uint Size;
        private byte _isOpen;
        private byte _isClear;
        private byte _hasWaiting;
        private long _waiting;

        public bool IsOpen
        {
            get => _isOpen != 0;
            set => _isOpen = Interop.Byte(value);
        }

        /// <summary>No car is in it, or too near to stop.</summary>
        public bool IsClear
        {
            get => _isClear != 0;
            set => _isClear = Interop.Byte(value);
        }

        /// <summary>The car that has stood before it for longest.</summary>
        public long? Waiting
        {
            get => _hasWaiting != 0 ? _waiting : (long?)null;
            set
            {
                _hasWaiting = Interop.Byte(value.HasValue);
                _waiting = value.GetValueOrDefault();
            }
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct PersonState
    {
        public long Person;
        /// <summary>Between its feet.</summary>
        public Vec3 Position;
        public Vec3 Velocity;
        /// <summary>The way that it faces.</summary>
        public double Yaw;
        public double Speed;
        /// <summary>That it has walked in all, which gives the phase of its stride.</summary>
        public double Distance;
        /// <summary>A random number below 2^31 that it keeps, to choose a model by.</summary>
        public long Look;
        public Activity Activity;
        private byte _isAmbient;

        public bool IsAmbient
        {
            get => _isAmbient != 0;
            set => _isAmbient = Interop.Byte(value);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct WalkSignalState
    {
        public long Walkway;
        public WalkSignal Signal;
    }

    /// <summary>Where a bus is on its line.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct BusState
    {
        /// <summary>Its index in <c>RoadNetwork.BusLines</c>.</summary>
        public long Line;
        /// <summary>The id of the bay that it is at, or on its way to.</summary>
        public long Stop;
        private byte _isAtStop;
        public long Riders;

        public bool IsAtStop
        {
            get => _isAtStop != 0;
            set => _isAtStop = Interop.Byte(value);
        }
    }

    /// <summary>Distances from the nearest viewer, of at most 5 km.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Ranges
    {
        internal uint Size;
        /// <summary>Within it no car appears, and none goes just for being unseen.</summary>
        public double Inner;
        /// <summary>Within it cars get bodies, the nearest first.</summary>
        public double Bodies;
        /// <summary>Within it cars appear; it widens to hold the budget and to pass the
        /// view.</summary>
        public double Outer;
    }

    /// <summary>How common a vehicle type is in a mix, at the hour that
    /// <c>Simulation.SetDaylight</c> last gave.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Weight
    {
        public long VehicleType;
        public double Value;
        /// <summary>0 to 24; the hours may run through midnight.</summary>
        public double FromHour;
        /// <summary>The same hour means all day.</summary>
        public double UntilHour;
    }

    /// <summary>How many bodies of a vehicle type cover the budget.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct PoolSize
    {
        public long VehicleType;
        public long Bodies;
    }

    /// <summary>What <c>CarState</c> does not say about a car.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct CarDetail
    {
        public long Car;
        private long _vehicleType;
        private byte _hasVehicleType;
        private byte _isParked;

        public long? VehicleType
        {
            get => _hasVehicleType != 0 ? _vehicleType : (long?)null;
            set
            {
                _hasVehicleType = Interop.Byte(value.HasValue);
                _vehicleType = value.GetValueOrDefault();
            }
        }

        /// <summary>It stands in a parking bay, or where it was told to stop.</summary>
        public bool IsParked
        {
            get => _isParked != 0;
            set => _isParked = Interop.Byte(value);
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Weather
    {
        internal uint Size;
        private byte _hasVisibility;
        /// <summary>0.1 to 1.5: about 1 dry, 0.5 wet, 0.3 on snow and 0.2 on ice.</summary>
        public double Grip;
        private double _visibility;

        /// <summary>10 m or more.</summary>
        public double? Visibility
        {
            get => _hasVisibility != 0 ? _visibility : (double?)null;
            set
            {
                _hasVisibility = Interop.Byte(value.HasValue);
                _visibility = value.GetValueOrDefault();
            }
        }

        public static Weather Default => new Weather
        {
            Grip = 1,
        };
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Readiness
    {
        public ReadinessStage Stage;
        private Blocker _blocker;
        private byte _hasBlocker;

        public Blocker? Blocker
        {
            get => _hasBlocker != 0 ? _blocker : (Blocker?)null;
            set
            {
                _hasBlocker = Interop.Byte(value.HasValue);
                _blocker = value.GetValueOrDefault();
            }
        }
    }

    /// <summary>How many cars are ready, and how many have each blocker as their first.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct ReadinessSummary
    {
        internal uint Size;
        public long Ready;
        public long TrafficDisabled;
        public long Dummy;
        public long NoDriver;
        public long CommandSource;
        public long NoLane;
        public long NoRoute;
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct JunctionMember
    {
        public long Junction;
        public long Car;
        public long Connector;
        public Clearance Clearance;
    }

    /// <summary>A vehicle before a light.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Approach
    {
        /// <summary>From its nose to the stop line.</summary>
        public double Distance;
        public double Speed;
        /// <summary>As in <c>Personality</c>.</summary>
        public double AmberBraking;

        public Approach(double distance, double speed, double amberBraking)
        {
            Distance = distance;
            Speed = speed;
            AmberBraking = amberBraking;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Train
    {
        /// <summary>At least 16 s, to have the crossing clear.</summary>
        public double ArrivesIn;
        public double Duration;

        public Train(double arrivesIn, double duration)
        {
            ArrivesIn = arrivesIn;
            Duration = duration;
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct Daylight
    {
        /// <summary>0 to 24.</summary>
        public double Hour;
        /// <summary>0 to 1.</summary>
        public double Overcast;

        public Daylight(double hour, double overcast)
        {
            Hour = hour;
            Overcast = overcast;
        }
    }

    /// <summary>So many vehicles of each service, up to 64.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Responders
    {
        public int Police;
        public int Fire;
        public int Ambulance;
    }

    /// <summary>What the host knows of an incident. It has either a <c>Position</c> or a
    /// <c>Car</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Incident
    {
        internal uint Size;
        public IncidentKind Kind;
        private byte _hasPosition;
        private byte _hasCar;
        private byte _hasOwner;
        private Vec3 _position;
        private long _car;
        /// <summary>Of a suspect at <c>Position</c>.</summary>
        public Vec3 Velocity;
        /// <summary>1 to 5: the wanted level; or how many suspects, fires or patients.</summary>
        public int Level;
        private byte _isUnsafe;
        /// <summary>For a scripted one, whose level is 1.</summary>
        public Responders Demand;
        /// <summary>For which a scripted one's responders stay once all have come.</summary>
        public double Duration;
        private long _owner;

        public Vec3? Position
        {
            get => _hasPosition != 0 ? _position : (Vec3?)null;
            set
            {
                _hasPosition = Interop.Byte(value.HasValue);
                _position = value.GetValueOrDefault();
            }
        }

        /// <summary>A suspect's is followed; any other only gives the position.</summary>
        public long? Car
        {
            get => _hasCar != 0 ? _car : (long?)null;
            set
            {
                _hasCar = Interop.Byte(value.HasValue);
                _car = value.GetValueOrDefault();
            }
        }

        /// <summary>For an ambulance crew.</summary>
        public bool IsUnsafe
        {
            get => _isUnsafe != 0;
            set => _isUnsafe = Interop.Byte(value);
        }

        /// <summary>A peer; without one, whoever it is reported to.</summary>
        public long? Owner
        {
            get => _hasOwner != 0 ? _owner : (long?)null;
            set
            {
                _hasOwner = Interop.Byte(value.HasValue);
                _owner = value.GetValueOrDefault();
            }
        }
    }

    /// <summary>The answer to a report. It has both for a duplicate, which names the
    /// original.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Admission
    {
        private long _incident;
        private Refusal _refusal;
        private byte _hasIncident;
        private byte _hasRefusal;

        public long? Incident
        {
            get => _hasIncident != 0 ? _incident : (long?)null;
            set
            {
                _hasIncident = Interop.Byte(value.HasValue);
                _incident = value.GetValueOrDefault();
            }
        }

        public Refusal? Refusal
        {
            get => _hasRefusal != 0 ? _refusal : (Refusal?)null;
            set
            {
                _hasRefusal = Interop.Byte(value.HasValue);
                _refusal = value.GetValueOrDefault();
            }
        }
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct IncidentState
    {
        public long Incident;
        public long Owner;
        public IncidentKind Kind;
        private byte _isRemote;
        private byte _hasCar;
        private byte _hasMergedInto;
        private byte _hasRoadblock;
        public Vec3 Position;
        /// <summary>Of a fire's cluster.</summary>
        public double Radius;
        public int Level;
        public Responders Demand;
        public Responders Assigned;
        public Responders Arrived;
        /// <summary>By its owner's time.</summary>
        public double OpenedAt;
        /// <summary>0 to 1.</summary>
        public double Progress;
        private long _car;
        private long _mergedInto;
        private Vec3 _roadblock;

        /// <summary>It is mirrored, and its owner serves it.</summary>
        public bool IsRemote
        {
            get => _isRemote != 0;
            set => _isRemote = Interop.Byte(value);
        }

        /// <summary>The suspect's, by its owner's id.</summary>
        public long? Car
        {
            get => _hasCar != 0 ? _car : (long?)null;
            set
            {
                _hasCar = Interop.Byte(value.HasValue);
                _car = value.GetValueOrDefault();
            }
        }

        /// <summary>A wanted incident nearby, whose response serves both.</summary>
        public long? MergedInto
        {
            get => _hasMergedInto != 0 ? _mergedInto : (long?)null;
            set
            {
                _hasMergedInto = Interop.Byte(value.HasValue);
                _mergedInto = value.GetValueOrDefault();
            }
        }

        public Vec3? Roadblock
        {
            get => _hasRoadblock != 0 ? _roadblock : (Vec3?)null;
            set
            {
                _hasRoadblock = Interop.Byte(value.HasValue);
                _roadblock = value.GetValueOrDefault();
            }
        }
    }

    /// <summary>A responder, bound to an incident. The car's id and the times are those of the
    /// owner.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Assignment
    {
        public long Incident;
        public long Car;
        public Service Service;
        public ResponderTask Task;
        private byte _isRemote;
        private byte _hasArrivedAt;
        private byte _hasCompletedAt;
        public double AssignedAt;
        private double _arrivedAt;
        private double _completedAt;
        /// <summary>The share of the incident's work that this responder has done.</summary>
        public double Progress;

        public bool IsRemote
        {
            get => _isRemote != 0;
            set => _isRemote = Interop.Byte(value);
        }

        public double? ArrivedAt
        {
            get => _hasArrivedAt != 0 ? _arrivedAt : (double?)null;
            set
            {
                _hasArrivedAt = Interop.Byte(value.HasValue);
                _arrivedAt = value.GetValueOrDefault();
            }
        }

        public double? CompletedAt
        {
            get => _hasCompletedAt != 0 ? _completedAt : (double?)null;
            set
            {
                _hasCompletedAt = Interop.Byte(value.HasValue);
                _completedAt = value.GetValueOrDefault();
            }
        }
    }

    /// <summary>What one wanted level brings.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct WantedResponse
    {
        internal uint Size;
        private byte _roadblocks;
        public long Pursuers;
        private byte _cutsOff;
        private byte _rams;

        public bool Roadblocks
        {
            get => _roadblocks != 0;
            set => _roadblocks = Interop.Byte(value);
        }

        /// <summary>One of two or more gets in front, and brakes.</summary>
        public bool CutsOff
        {
            get => _cutsOff != 0;
            set => _cutsOff = Interop.Byte(value);
        }

        /// <summary>One rams the suspect, and two more box it in from the sides.</summary>
        public bool Rams
        {
            get => _rams != 0;
            set => _rams = Interop.Byte(value);
        }
    }

    /// <summary>The whole simulation, since measuring was started.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct Metrics
    {
        internal uint Size;
        /// <summary>How long was measured.</summary>
        public double Seconds;
        /// <summary>The time that the drivers spent on lanes, summed.</summary>
        public double CarSeconds;
        /// <summary>How far they drove.</summary>
        public double Distance;
        /// <summary>Cars for each km of open lane between junctions.</summary>
        public double Density;
        /// <summary>Cars an hour past a point of the average lane.</summary>
        public double Flow;
        public double MeanSpeed;
        /// <summary>Seconds lost against the speeds that drivers would like.</summary>
        public double Delay;
        /// <summary>Standing cars.</summary>
        public double MeanQueue;
        /// <summary>Of moving cars, from the line that they mean to follow.</summary>
        public double MeanLaneError;
        public double LargestLaneError;
        /// <summary>Times that a pair came within 1 s of colliding.</summary>
        public long NearMisses;
        /// <summary>Your contacts, and overlaps of cars that have no body.</summary>
        public long Collisions;
        public long RedLightViolations;
        public long RecoveriesOverturned;
        public long RecoveriesFallen;
        public long RecoveriesOffItsLane;
        public long RecoveriesWedged;
    }

    /// <summary>Of its connectors, and of the lanes from which it is the next junction.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct JunctionMetrics
    {
        public long Junction;
        public long CarsThrough;
        public double CarSeconds;
        public double Flow;
        public double MeanSpeed;
        public double Delay;
        public double MeanQueue;
        /// <summary>The most cars that stood there at once.</summary>
        public long LongestQueue;
        public long NearMisses;
    }

    /// <summary>Of one lane or connector.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public partial struct LaneMetrics
    {
        public long Lane;
        public double CarSeconds;
        public double Flow;
        public double MeanSpeed;
        public double Delay;
        public double MeanQueue;
        /// <summary>The most cars that stood there at once.</summary>
        public long LongestQueue;
        public long NearMisses;
    }

    [StructLayout(LayoutKind.Sequential)]
    public partial struct RegionState
    {
        private byte _isWanted;
        private byte _isLoaded;

        /// <summary>The simulation decides this.</summary>
        public bool IsWanted
        {
            get => _isWanted != 0;
            set => _isWanted = Interop.Byte(value);
        }

        /// <summary>The host decides this.</summary>
        public bool IsLoaded
        {
            get => _isLoaded != 0;
            set => _isLoaded = Interop.Byte(value);
        }
    }
}
