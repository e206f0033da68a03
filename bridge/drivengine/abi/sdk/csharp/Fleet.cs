using System;
using System.Collections.Generic;

namespace DrivEngine
{
    /// <summary>Which car has which body. It is the mirror's bookkeeping.</summary>
    // Each method calls the host first, so that if the host throws it can be called again.
    internal sealed class Fleet<TBody>
    {
        private readonly Simulation _simulation;
        private readonly IHost<TBody> _host;
        private readonly List<BodyPool<TBody>> _pools = new List<BodyPool<TBody>>();
        private readonly Dictionary<long, Owned> _owned = new Dictionary<long, Owned>();
        private readonly Rows<long> _cars = new Rows<long>();

        public Fleet(Simulation simulation, IHost<TBody> host)
        {
            _simulation = simulation;
            _host = host;
        }

        /// <summary>In the order in which they got their bodies.</summary>
        public ReadOnlySpan<long> Cars => _cars.Span;

        /// <summary>Set whenever a body comes or goes.</summary>
        public bool HasChanged { get; set; }

        public bool Has(long car) => _owned.ContainsKey(car);

        public TBody BodyOf(long car) => _owned[car].Body;

        public bool HasTrailer(long car) => _owned[car].HasTrailer;

        public bool IsAdopted(long car) => _owned[car].Pool == null;

        public long? CarOf(TBody body)
        {
            foreach (KeyValuePair<long, Owned> entry in _owned)
            {
                if (EqualityComparer<TBody>.Default.Equals(entry.Value.Body, body))
                {
                    return entry.Key;
                }
            }
            return null;
        }

        public void WarmUp()
        {
            foreach (VehicleClass kind in Enum.GetValues(typeof(VehicleClass)))
            {
                Stock(_simulation.StandardSpec(kind), _simulation.PoolSize(kind));
            }
            foreach (PoolSize size in _simulation.PoolSizes())
            {
                Stock(_simulation.TypeSpec(size.VehicleType), size.Bodies);
            }
        }

        /// <summary>The body is the host's own, and is in the world already.</summary>
        public void Adopt(long car, TBody body)
        {
            HandOver(car, new Owned { Body = body, HasTrailer = Tows(_simulation.SpecOf(car)) });
        }

        /// <summary>The body is the host's own, and is parked.</summary>
        public void GiveOwnBody(long car, TBody body)
        {
            var owned = new Owned { Body = body, HasTrailer = Tows(_simulation.SpecOf(car)) };
            Place(car, owned);
            HandOver(car, owned);
        }

        /// <summary>Answer BodyWanted, with yes or no, or give a restored car a body.</summary>
        public void GiveBody(long car)
        {
            BodyPool<TBody> pool = PoolOf(_simulation.SpecOf(car));
            if (pool.Parked.Count > 0 || pool.TryGrow(_host))
            {
                int last = pool.Parked.Count - 1;
                var owned = new Owned
                {
                    Body = pool.Parked[last],
                    Pool = pool,
                    HasTrailer = Tows(pool.Spec),
                };
                Place(car, owned);
                pool.Parked.RemoveAt(last);
                pool.InUse++;
                HandOver(car, owned);
            }
            else if (_simulation.WantsBody(car))
            {
                _simulation.RefuseBody(car);
            }
            else
            {
                _simulation.SetCommandSource(car, CommandSource.AI);
                _simulation.SetPhysical(car, Physical.Never);
            }
        }

        /// <summary>Answer RecoveryWanted.</summary>
        public void MoveBody(long car)
        {
            if (_simulation.WantsBody(car) && _owned.TryGetValue(car, out Owned owned))
            {
                _host.ParkBody(owned.Body);
                Place(car, owned);
            }
        }

        /// <summary>Answer BodyReleased.</summary>
        public void TakeBody(long car)
        {
            if (_owned.TryGetValue(car, out Owned owned))
            {
                _host.ParkBody(owned.Body);
                Drop(car);
                owned.Pool?.Parked.Add(owned.Body);
            }
        }

        public void Forget(TBody body)
        {
            foreach (BodyPool<TBody> pool in _pools)
            {
                pool.Parked.Remove(body);
            }
            long? car = CarOf(body);
            if (car.HasValue)
            {
                Drop(car.Value);
            }
        }

        private bool Tows(VehicleSpec spec)
        {
            return _host is ITowingHost<TBody> && spec.VehicleClass == VehicleClass.Articulated;
        }

        private BodyPool<TBody> PoolOf(VehicleSpec spec)
        {
            foreach (BodyPool<TBody> pool in _pools)
            {
                if (pool.Spec.IsSameAs(spec))
                {
                    return pool;
                }
            }
            _pools.Add(new BodyPool<TBody>(spec));
            return _pools[_pools.Count - 1];
        }

        private void Stock(VehicleSpec spec, long wanted)
        {
            BodyPool<TBody> pool = PoolOf(spec);
            while (pool.Parked.Count + pool.InUse < wanted)
            {
                if (!pool.TryGrow(_host))
                {
                    return;
                }
            }
        }

        private void Place(long car, Owned owned)
        {
            _host.PlaceBody(owned.Body, _simulation.TransformOf(car));
            if (owned.HasTrailer)
            {
                var towing = (ITowingHost<TBody>)_host;
                towing.PlaceTrailer(owned.Body, _simulation.TrailerTransformOf(car));
            }
            if (_simulation.WantsBody(car))
            {
                _simulation.ConfirmBody(car);
            }
        }

        private void HandOver(long car, Owned owned)
        {
            _owned.Add(car, owned);
            _cars.Add(car);
            HasChanged = true;
        }

        private void Drop(long car)
        {
            BodyPool<TBody> pool = _owned[car].Pool;
            if (pool != null)
            {
                pool.InUse--;
            }
            _owned.Remove(car);
            _cars.RemoveAt(Cars.IndexOf(car));
            HasChanged = true;
        }

        private struct Owned
        {
            public TBody Body;
            public BodyPool<TBody> Pool; // null: it is the host's own, and is never used again
            public bool HasTrailer;
        }
    }
}
