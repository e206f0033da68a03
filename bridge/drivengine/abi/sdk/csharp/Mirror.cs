using System;
using System.Collections.Generic;

namespace DrivEngine
{
    /// <summary>Maps car ids to pooled bodies, and runs gather, step and scatter.</summary>
    /// <remarks>Every physical car of the simulation has to come through it, and it reads all the
    /// events. After an exception, also one of the host's, the next call carries on.</remarks>
    public sealed class Mirror<TBody>
    {
        private readonly Simulation _simulation;
        private readonly IHost<TBody> _host;
        private readonly Fleet<TBody> _fleet;
        private readonly LineUp<TBody> _lineUp;
        private readonly TrafficEvent[] _fetched = new TrafficEvent[256];
        // After a step a car is a frame ahead of the physics, so it gets its body before the next.
        private readonly Queue<long> _wanting = new Queue<long>();
        private readonly Rows<TrafficEvent> _events = new Rows<TrafficEvent>();
        private TrafficEvent[] _reported;
        private int _handled; // of the events
        private bool _isBusy;

        public Mirror(Simulation simulation, IHost<TBody> host)
        {
            _simulation = simulation ?? throw new ArgumentNullException(nameof(simulation));
            _host = host ?? throw new ArgumentNullException(nameof(host));
            _fleet = new Fleet<TBody>(simulation, host);
            _lineUp = new LineUp<TBody>(simulation, host, _fleet);
        }

        /// <summary>The cars that have a body. It lasts until a body comes or goes.</summary>
        public ReadOnlySpan<long> Cars => _fleet.Cars;

        public bool TryGetBody(long car, out TBody body)
        {
            bool hasBody = _fleet.Has(car);
            body = hasBody ? _fleet.BodyOf(car) : default(TBody);
            return hasBody;
        }

        /// <summary>It searches all the bodies.</summary>
        public long? CarOf(TBody body) => _fleet.CarOf(body);

        /// <summary>Make the bodies that the budget of <c>Populate</c> may need, so that none is
        /// made in play.</summary>
        public void WarmUp()
        {
            using (new Alone(this))
            {
                _fleet.WarmUp();
            }
        }

        /// <summary>Drive one of the host's own bodies. When its car ends, it is parked but not
        /// reused. With no spec, it is a standard car.</summary>
        public long Adopt(TBody body, VehicleSpec? spec = null)
        {
            using (new Alone(this))
            {
                long? owner = CarOf(body);
                if (owner.HasValue)
                {
                    throw new DrivEngineException(Status.BadArgument,
                        $"this body already belongs to car {owner}");
                }
                var rows = new CarTransform[1];
                _host.ReadTransforms(new[] { body }, rows);
                long car = _simulation.Adopt(rows[0].Transform, spec);
                _fleet.Adopt(car, body);
                return car;
            }
        }

        /// <summary>The host has destroyed a body, parked or not: remove its car, and never name
        /// it again.</summary>
        public void Forget(TBody body)
        {
            using (new Alone(this))
            {
                long? car = CarOf(body);
                if (car.HasValue && _simulation.HasCar(car.Value))
                {
                    _simulation.Remove(car.Value);
                }
                _fleet.Forget(body);
            }
        }

        /// <summary>Restore the simulation, and put a body where each of its physical cars is. A
        /// car keeps a body that was adopted for it, or gets the parked one that <c>adopted</c>
        /// has.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot, IDictionary<long, TBody> adopted = null)
        {
            using (new Alone(this))
            {
                _simulation.Restore(snapshot);
                _events.Reset();
                _wanting.Clear();
                _handled = 0;
                _fleet.HasChanged = true;
                GiveAllBodies(TakeAllBodies(adopted ?? new Dictionary<long, TBody>()));
                AnswerEvents();
            }
        }

        /// <summary>Run one frame of traffic, before the host's physics. It returns the events
        /// since the last tick, which last until the next.</summary>
        public ReadOnlySpan<TrafficEvent> Tick(double dt)
        {
            if (!(dt >= 0) || double.IsInfinity(dt)) // before the transforms change anything
            {
                throw new DrivEngineException(Status.BadArgument,
                    $"dt must be finite and not negative, but is {dt}");
            }
            using (new Alone(this))
            {
                AnswerEvents();
                _lineUp.Gather();
                _simulation.Step(dt);
                FollowEvents();
                _lineUp.Scatter();
                return Report();
            }
        }

        /// <summary>Give and take bodies as the events so far ask. <c>Tick</c> does this by
        /// itself.</summary>
        public void Sync()
        {
            using (new Alone(this))
            {
                AnswerEvents();
            }
        }

        private ReadOnlySpan<TrafficEvent> Report()
        {
            int count = _events.Count;
            Interop.Reserve(ref _reported, count);
            _events.Span.CopyTo(_reported);
            _events.Reset();
            _handled = 0;
            return new ReadOnlySpan<TrafficEvent>(_reported, 0, count);
        }

        /// <summary>Returns the host's own bodies by car: those given, and those kept.</summary>
        private Dictionary<long, TBody> TakeAllBodies(IDictionary<long, TBody> adopted)
        {
            var own = new Dictionary<long, TBody>(adopted);
            foreach (long car in Cars.ToArray())
            {
                TBody body = _fleet.BodyOf(car);
                if (_fleet.IsAdopted(car) && !own.ContainsKey(car) && !own.ContainsValue(body))
                {
                    own.Add(car, body);
                }
                _fleet.TakeBody(car);
            }
            return own;
        }

        private void GiveAllBodies(Dictionary<long, TBody> own)
        {
            var cars = new CarState[_simulation.Stats().Cars];
            _simulation.ReadCars(cars);
            foreach (CarState state in Array.FindAll(cars, it => it.Body != Body.Kinematic))
            {
                if (own.TryGetValue(state.Car, out TBody body))
                {
                    _fleet.GiveOwnBody(state.Car, body);
                }
                else
                {
                    _fleet.GiveBody(state.Car);
                }
            }
        }

        private void AnswerEvents()
        {
            FollowEvents();
            for (; _wanting.Count > 0; _wanting.Dequeue())
            {
                long car = _wanting.Peek();
                Body? kind = KindOfBody(car);
                if (kind == Body.Pending && !_fleet.Has(car))
                {
                    _fleet.GiveBody(car);
                }
                _fleet.HasChanged |= kind == Body.Physical;
            }
            FollowEvents();
        }

        private void FollowEvents()
        {
            for (; _handled < _events.Count || FetchEvents(); _handled++)
            {
                Answer(_events[_handled]);
            }
            if (_fleet.HasChanged)
            {
                _lineUp.Renew();
                _fleet.HasChanged = false;
            }
        }

        private bool FetchEvents()
        {
            int count = _simulation.ReadEvents(_fetched);
            for (int row = 0; row < count; row++)
            {
                _events.Add(_fetched[row]);
            }
            return count > 0;
        }

        private void Answer(TrafficEvent happened)
        {
            long car = happened.Car.GetValueOrDefault();
            switch (happened.Kind)
            {
                case EventKind.BodyReleased:
                    _fleet.TakeBody(car);
                    break;
                case EventKind.RecoveryWanted:
                    _fleet.MoveBody(car);
                    break;
                case EventKind.BodyWanted:
                    _wanting.Enqueue(car);
                    break;
                case EventKind.CarAdded: // lining up asks where its body came from
                    _fleet.HasChanged |= KindOfBody(car) == Body.Physical;
                    break;
            }
        }

        // Later calls may have overtaken an event.
        private Body? KindOfBody(long car)
        {
            return _simulation.HasCar(car) ? _simulation.StateOf(car).Body : (Body?)null;
        }

        // An engine's callbacks run a game's scripts, which might change what is being read.
        private struct Alone : IDisposable
        {
            private readonly Mirror<TBody> _mirror;

            public Alone(Mirror<TBody> mirror)
            {
                if (mirror._isBusy)
                {
                    throw new DrivEngineException(Status.Busy,
                        "the mirror was called from one of its own calls to the host");
                }
                _mirror = mirror;
                _mirror._isBusy = true;
            }

            public void Dispose() => _mirror._isBusy = false;
        }
    }
}
