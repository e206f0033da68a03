using System;
using System.Collections.Generic;

namespace DrivEngine
{
    /// <summary>Calls each light when its colour changes, and only then. A light may add and
    /// remove lights.</summary>
    public sealed class SignalDirector
    {
        private readonly Simulation _simulation;
        private readonly Replica _replica;
        private readonly Dictionary<long, List<Lamp>> _lamps = new Dictionary<long, List<Lamp>>();
        private readonly Rows<Seen> _seen = new Rows<Seen>(); // row for row with the readings
        private SignalState[] _readings;
        private long? _revision;
        private bool _isStale = true;

        public SignalDirector(Simulation simulation)
        {
            _simulation = simulation ?? throw new ArgumentNullException(nameof(simulation));
        }

        public SignalDirector(Replica replica)
        {
            _replica = replica ?? throw new ArgumentNullException(nameof(replica));
        }

        /// <summary>Readings of the last update that no light took. Not 0: the level has another
        /// bake.</summary>
        public int Unmatched { get; private set; }

        /// <summary>How many calls the lights have had.</summary>
        public long Calls { get; private set; }

        /// <summary>Tie a light to the connector that it governs. It gets its colour at the next
        /// update.</summary>
        public void AddLight(long lane, Action<Colour> light)
        {
            var lamp = new Lamp { Light = light ?? throw new ArgumentNullException(nameof(light)) };
            if (!_lamps.ContainsKey(lane))
            {
                _lamps.Add(lane, new List<Lamp>());
            }
            _lamps[lane].Add(lamp);
            _isStale = true;
        }

        /// <summary>Untie all the lights of a connector.</summary>
        public void RemoveLights(long lane)
        {
            if (_lamps.TryGetValue(lane, out List<Lamp> lamps))
            {
                lamps.Clear(); // for a light that is being called
                _lamps.Remove(lane);
                _isStale = true;
            }
        }

        /// <summary>Call this once a frame, after the step.</summary>
        public void Update()
        {
            int count = Read();
            if (_isStale || !HasSeenTheLanes(count))
            {
                LookAgain(count);
            }
            for (int row = 0; row < count; row++)
            {
                SignalState reading = _readings[row];
                if (_seen[row].Colour != reading.Colour)
                {
                    Show(reading.Lane, reading.Colour);
                    _seen.Span[row].Colour = reading.Colour;
                }
            }
        }

        private int Read()
        {
            if (_replica != null)
            {
                return _replica.Signals(ref _readings).Length;
            }
            long revision = _simulation.RoadRevision();
            if (_revision != revision)
            {
                Interop.Reserve(ref _readings, _simulation.Capacities().Signals);
                _revision = revision;
            }
            return _simulation.ReadSignals(_readings);
        }

        private bool HasSeenTheLanes(int count)
        {
            bool areSame = _seen.Count == count;
            for (int row = 0; areSame && row < count; row++)
            {
                areSame = _seen[row].Lane == _readings[row].Lane;
            }
            return areSame;
        }

        private void LookAgain(int count)
        {
            _seen.Reset();
            Unmatched = 0;
            for (int row = 0; row < count; row++)
            {
                _seen.Add(new Seen { Lane = _readings[row].Lane });
                Unmatched += _lamps.ContainsKey(_readings[row].Lane) ? 0 : 1;
            }
            _isStale = false;
        }

        private void Show(long lane, Colour colour)
        {
            if (!_lamps.TryGetValue(lane, out List<Lamp> lamps))
            {
                return;
            }
            // A light that is added meanwhile waits for the next update.
            for (int index = 0, count = lamps.Count; index < Math.Min(count, lamps.Count); index++)
            {
                Lamp lamp = lamps[index];
                if (lamp.Shown != colour)
                {
                    lamp.Shown = colour;
                    Calls++;
                    lamp.Light(colour);
                }
            }
        }

        private struct Seen
        {
            public long Lane;
            public Colour? Colour; // null where the lights have to be looked at again
        }

        private sealed class Lamp
        {
            public Action<Colour> Light;
            public Colour? Shown;
        }
    }
}
