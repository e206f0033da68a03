using System.Collections.Generic;

namespace DrivEngine
{
    /// <summary>The parked bodies of one spec. The last one parked is used first.</summary>
    internal sealed class BodyPool<TBody>
    {
        public BodyPool(VehicleSpec spec)
        {
            Spec = spec;
        }

        public VehicleSpec Spec { get; }

        public List<TBody> Parked { get; } = new List<TBody>();

        /// <summary>How many more of its bodies are out on the road.</summary>
        public int InUse { get; set; }

        public bool TryGrow(IHost<TBody> host)
        {
            if (!host.TryCreateBody(Spec, out TBody body))
            {
                return false;
            }
            Parked.Add(body);
            // So that there is room for all of them when they come back.
            if (Parked.Capacity < Parked.Count + InUse)
            {
                Parked.Capacity = 2 * (Parked.Count + InUse);
            }
            return true;
        }
    }
}
