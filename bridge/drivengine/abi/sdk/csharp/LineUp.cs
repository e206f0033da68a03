using System;
using System.Collections.Generic;

namespace DrivEngine
{
    /// <summary>The mirror's bodies, row for row with what is gathered and scattered.</summary>
    internal sealed class LineUp<TBody>
    {
        private readonly Simulation _simulation;
        private readonly IHost<TBody> _host;
        private readonly Fleet<TBody> _fleet;
        private readonly Rows<CarTransform> _transforms = new Rows<CarTransform>();
        private readonly Rows<TBody> _gathered = new Rows<TBody>();
        private readonly Rows<CarTransform> _trailers = new Rows<CarTransform>();
        private readonly Rows<TBody> _tractors = new Rows<TBody>();
        private readonly Rows<Controls> _controls = new Rows<Controls>();
        private readonly Rows<TBody> _driven = new Rows<TBody>(); // for the controls in use
        private readonly HashSet<long> _drivenCars = new HashSet<long>();

        public LineUp(Simulation simulation, IHost<TBody> host, Fleet<TBody> fleet)
        {
            _simulation = simulation;
            _host = host;
            _fleet = fleet;
        }

        /// <summary>After a body has come or gone. Those of the players come last, by id.</summary>
        public void Renew()
        {
            _controls.Reset((int)_simulation.Stats().PhysicalCars);
            ReadControls();
            _transforms.Reset();
            _gathered.Reset();
            _trailers.Reset();
            _tractors.Reset();
            _drivenCars.Clear();
            for (int row = 0; row < _driven.Count; row++)
            {
                _drivenCars.Add(_controls[row].Car);
                Add(_controls[row].Car);
            }
            for (long? car = NextPlayer(long.MinValue); car.HasValue; car = NextPlayer(car.Value))
            {
                Add(car.Value);
            }
        }

        public void Gather()
        {
            _host.ReadTransforms(_gathered.Span, _transforms.Span);
            _simulation.WriteTransforms(_transforms.Span);
            if (_tractors.Count > 0)
            {
                ((ITowingHost<TBody>)_host).ReadTrailers(_tractors.Span, _trailers.Span);
                _simulation.WriteTrailers(_trailers.Span);
            }
        }

        public void Scatter()
        {
            ReadControls();
            _host.ApplyControls(_driven.Span, _controls.Span.Slice(0, _driven.Count));
        }

        private void ReadControls()
        {
            int count = _simulation.ReadControls(_controls.Span);
            _driven.Reset();
            for (int row = 0; row < count; row++)
            {
                long car = _controls[row].Car;
                if (!_fleet.Has(car))
                {
                    throw new DrivEngineException(Status.BadArgument,
                        $"car {car} got its body past the mirror; use Mirror.Adopt");
                }
                _driven.Add(_fleet.BodyOf(car));
            }
        }

        // Players are few, and a sort would make garbage.
        private long? NextPlayer(long after)
        {
            long? next = null;
            foreach (long car in _fleet.Cars)
            {
                if (car > after && !_drivenCars.Contains(car))
                {
                    next = Math.Min(car, next ?? car);
                }
            }
            return next;
        }

        private void Add(long car)
        {
            _transforms.Add(new CarTransform { Car = car });
            _gathered.Add(_fleet.BodyOf(car));
            if (_fleet.HasTrailer(car))
            {
                _trailers.Add(new CarTransform { Car = car });
                _tractors.Add(_fleet.BodyOf(car));
            }
        }
    }
}
