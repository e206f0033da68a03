using System;
using System.Collections.Generic;

namespace DrivEngine
{
    /// <summary>Answers a streamed simulation's requests: it loads or evicts at most one region a
    /// frame.</summary>
    public sealed class RegionStreamer
    {
        private readonly Simulation _simulation;
        private readonly Func<long, byte[]> _fetch;
        private readonly List<Request> _asked = new List<Request>(); // the oldest first
        private readonly Rows<Request> _due = new Rows<Request>();

        /// <summary><c>fetch</c> returns a region's bytes, or null to be asked again in a later
        /// frame.</summary>
        public RegionStreamer(Simulation simulation, Func<long, byte[]> fetch)
        {
            _simulation = simulation ?? throw new ArgumentNullException(nameof(simulation));
            _fetch = fetch ?? throw new ArgumentNullException(nameof(fetch));
            using (Manifest manifest = simulation.Manifest())
            {
                if (manifest == null)
                {
                    throw new DrivEngineException(Status.BadArgument,
                        "the simulation was not made from a manifest");
                }
            }
        }

        /// <summary>How many regions it has yet to load or evict.</summary>
        public int Pending => _asked.Count;

        /// <summary>Call this once a frame, with the events of the mirror's tick.</summary>
        public void Update(ReadOnlySpan<TrafficEvent> events)
        {
            foreach (TrafficEvent happened in events)
            {
                bool isWanted = happened.Kind == EventKind.RegionWanted;
                if (isWanted || happened.Kind == EventKind.RegionUnwanted)
                {
                    Ask(new Request { Region = happened.Region.Value, IsWanted = isWanted });
                }
            }
            // Evictions come first, so that a new region takes the memory of an old one.
            _due.Reset();
            AddDue(areWanted: false);
            AddDue(areWanted: true);
            for (int row = 0; row < _due.Count; row++)
            {
                if (Answer(_due[row]))
                {
                    return;
                }
            }
        }

        private void AddDue(bool areWanted)
        {
            foreach (Request request in _asked)
            {
                if (request.IsWanted == areWanted)
                {
                    _due.Add(request);
                }
            }
        }

        private int IndexOf(long region)
        {
            int index = _asked.Count - 1;
            while (index >= 0 && _asked[index].Region != region)
            {
                index--;
            }
            return index;
        }

        private void Ask(Request request)
        {
            int index = IndexOf(request.Region);
            if (index < 0)
            {
                _asked.Add(request);
            }
            else
            {
                _asked[index] = request;
            }
        }

        /// <summary>Whether that used up the frame. One that throws goes to the back.</summary>
        private bool Answer(Request request)
        {
            _asked.RemoveAt(IndexOf(request.Region));
            if (!IsOpen(request))
            {
                return false;
            }
            if (!request.IsWanted)
            {
                _simulation.EvictRegion(request.Region);
                return true;
            }
            _asked.Add(request);
            byte[] data = _fetch(request.Region);
            if (data == null)
            {
                return false;
            }
            long loaded = _simulation.LoadRegion(data);
            if (loaded != request.Region)
            {
                throw new DrivEngineException(Status.BadArgument,
                    $"fetch({request.Region}) returned the bytes of region {loaded}");
            }
            _asked.RemoveAt(_asked.Count - 1);
            return true;
        }

        private bool IsOpen(Request request)
        {
            try
            {
                return _simulation.RegionState(request.Region).IsLoaded != request.IsWanted;
            }
            catch (DrivEngineException error)
                when (error.Status == Status.UnknownId || error.Status == Status.BadArgument)
            {
                return false; // since the request, it has got a smaller manifest or a whole network
            }
        }

        private struct Request
        {
            public long Region;
            public bool IsWanted;
        }
    }
}
