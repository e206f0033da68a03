using System;

namespace DrivEngine
{
    /// <summary>A physics engine, as the mirror uses it. The bodies stay the host's to
    /// destroy.</summary>
    public interface IHost<TBody>
    {
        /// <summary>Make a parked body, or return false to leave the car kinematic.</summary>
        bool TryCreateBody(VehicleSpec spec, out TBody body);

        /// <summary>Bring a parked body into the world, at ride height and already
        /// moving.</summary>
        void PlaceBody(TBody body, BodyTransform transform);

        /// <summary>Take a body out of the world, and keep it for later.</summary>
        void ParkBody(TBody body);

        /// <summary>Fill one row's <c>Transform</c> for each body.</summary>
        void ReadTransforms(ReadOnlySpan<TBody> bodies, Span<CarTransform> rows);

        /// <summary>Set each body's steering, throttle and brake from its row.</summary>
        void ApplyControls(ReadOnlySpan<TBody> bodies, ReadOnlySpan<Controls> controls);
    }

    /// <summary>A host whose lorries have physical trailers, each made and parked with its tractor.
    /// With any other, a trailer is drawn along kinematically.</summary>
    public interface ITowingHost<TBody> : IHost<TBody>
    {
        /// <summary>Bring in the trailer of a body that has just been placed.</summary>
        void PlaceTrailer(TBody body, BodyTransform transform);

        /// <summary>Fill one row's <c>Transform</c> for the trailer of each body.</summary>
        void ReadTrailers(ReadOnlySpan<TBody> bodies, Span<CarTransform> rows);
    }
}
