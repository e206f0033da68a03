using System;
using System.Collections.Generic;

namespace DrivEngine
{
    /// <summary>Keeps what a host has built from a network in step with the network. A batch that
    /// has changed is discarded and built again.</summary>
    public sealed class BatchKeeper
    {
        private readonly Action<RoadNetwork, long> _build;
        private readonly Action<long> _discard;
        private readonly List<Batch> _built = new List<Batch>();
        private RoadNetwork _network;

        public BatchKeeper(Action<RoadNetwork, long> build, Action<long> discard)
        {
            _build = build ?? throw new ArgumentNullException(nameof(build));
            _discard = discard ?? throw new ArgumentNullException(nameof(discard));
        }

        /// <summary>It costs nothing while the network is the same one.</summary>
        public void Update(RoadNetwork network)
        {
            if ((network ?? throw new ArgumentNullException(nameof(network))) != _network)
            {
                _network = null; // so that after an exception any network is looked at afresh
                Follow(network);
                _network = network;
            }
        }

        private void Follow(RoadNetwork network)
        {
            Batch[] batches = network.Batches();
            var missing = new HashSet<Batch>(batches);
            foreach (Batch batch in _built.FindAll(it => !missing.Remove(it)))
            {
                _discard(batch.Id);
                _built.Remove(batch);
            }
            foreach (Batch batch in Array.FindAll(batches, missing.Contains))
            {
                _build(network, batch.Id);
                _built.Add(batch);
            }
        }
    }
}
