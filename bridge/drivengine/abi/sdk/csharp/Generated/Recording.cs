// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    public sealed unsafe partial class Recording : Handle
    {
        internal Recording(IntPtr pointer)
        {
            Pointer = pointer;
        }

        // Recordings: reading one

        /// <summary>It is read up to the first part that is damaged or cut short.</summary>
        public static Recording FromBytes(ReadOnlySpan<byte> data, Frame? frame = null)
        {
            Library.CheckVersion(Library.ApiVersion);
            fixed (byte* dataStart = &MemoryMarshal.GetReference(data))
            {
                var options = default(NativeRecordingOptions);
                options.Size = (uint)sizeof(NativeRecordingOptions);
                options.Frame = frame ?? DrivEngine.Frame.Native;
                var recording = default(IntPtr);
                Interop.Check(Native.de_recording_from_bytes(dataStart, (UIntPtr)data.Length,
                    &options, &recording));
                return new Recording(recording);
            }
        }

        public Recording InFrame(Frame frame)
        {
            var other = default(IntPtr);
            Interop.Check(Native.de_recording_in_frame(Pointer, &frame, &other));
            return new Recording(other);
        }

        internal override Status Destroy(IntPtr pointer)
        {
            return Native.de_recording_destroy(pointer);
        }

        public Frame Frame()
        {
            var frame = default(Frame);
            Interop.Check(Native.de_recording_frame(Pointer, &frame));
            return frame;
        }

        public ulong Seed()
        {
            var seed = default(ulong);
            Interop.Check(Native.de_recording_seed(Pointer, &seed));
            return seed;
        }

        /// <summary>Its times run from 0 to this.</summary>
        public double Duration()
        {
            var seconds = default(double);
            Interop.Check(Native.de_recording_duration(Pointer, &seconds));
            return seconds;
        }

        public long Steps()
        {
            var steps = default(long);
            Interop.Check(Native.de_recording_steps(Pointer, &steps));
            return steps;
        }

        /// <summary>The simulation's, when it stopped recording. There is none if the end is
        /// missing or damaged.</summary>
        public string StateHash()
        {
            var found = default(byte);
            var hash = default(byte*);
            Interop.Check(Native.de_recording_state_hash(Pointer, &found, &hash));
            return found != 0 ? Interop.Text(hash) : null;
        }

        /// <summary>The times at which the simulation was given a network. The first is
        /// 0.</summary>
        public double[] RoadChanges()
        {
            double* times;
            UIntPtr count;
            Interop.Check(Native.de_recording_road_changes(Pointer, &times, &count));
            return Interop.Copy<double>(times, count);
        }

        /// <summary>The times at which the simulation was given a network. The first is 0. It
        /// copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<double> RoadChanges(ref double[] buffer)
        {
            double* times;
            UIntPtr count;
            Interop.Check(Native.de_recording_road_changes(Pointer, &times, &count));
            return Interop.Copy(times, count, ref buffer);
        }

        /// <summary>For <c>RoadEditor.FromBytes</c>. There is none if the simulation had only a
        /// manifest's bytes.</summary>
        public byte[] DocumentAt(double time)
        {
            var found = default(byte);
            var document = default(NativeBytes);
            Interop.Check(Native.de_recording_document_at(Pointer, time, &found, &document));
            return found != 0 ? document.ToArray() : null;
        }

        /// <summary>To a millimetre, and without their lanes.</summary>
        public CarState[] CarsAt(double time)
        {
            CarState* cars;
            UIntPtr count;
            Interop.Check(Native.de_recording_cars_at(Pointer, time, &cars, &count));
            return Interop.Copy<CarState>(cars, count);
        }

        /// <summary>To a millimetre, and without their lanes. It copies into <c>buffer</c>, and
        /// makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<CarState> CarsAt(double time, ref CarState[] buffer)
        {
            CarState* cars;
            UIntPtr count;
            Interop.Check(Native.de_recording_cars_at(Pointer, time, &cars, &count));
            return Interop.Copy(cars, count, ref buffer);
        }

        public CarState[] TrailersAt(double time)
        {
            CarState* trailers;
            UIntPtr count;
            Interop.Check(Native.de_recording_trailers_at(Pointer, time, &trailers, &count));
            return Interop.Copy<CarState>(trailers, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<CarState> TrailersAt(double time, ref CarState[] buffer)
        {
            CarState* trailers;
            UIntPtr count;
            Interop.Check(Native.de_recording_trailers_at(Pointer, time, &trailers, &count));
            return Interop.Copy(trailers, count, ref buffer);
        }

        /// <summary>In the order of <c>Recording.CarsAt</c>.</summary>
        public CarDetail[] CarDetailsAt(double time)
        {
            CarDetail* details;
            UIntPtr count;
            Interop.Check(Native.de_recording_car_details_at(Pointer, time, &details, &count));
            return Interop.Copy<CarDetail>(details, count);
        }

        /// <summary>In the order of <c>Recording.CarsAt</c>. It copies into <c>buffer</c>, and
        /// makes a new one only if that is null or too short.</summary>
        public ReadOnlySpan<CarDetail> CarDetailsAt(double time, ref CarDetail[] buffer)
        {
            CarDetail* details;
            UIntPtr count;
            Interop.Check(Native.de_recording_car_details_at(Pointer, time, &details, &count));
            return Interop.Copy(details, count, ref buffer);
        }

        /// <summary>Without the time that remains.</summary>
        public SignalState[] SignalsAt(double time)
        {
            SignalState* signals;
            UIntPtr count;
            Interop.Check(Native.de_recording_signals_at(Pointer, time, &signals, &count));
            return Interop.Copy<SignalState>(signals, count);
        }

        /// <summary>Without the time that remains. It copies into <c>buffer</c>, and makes a new
        /// one only if that is null or too short.</summary>
        public ReadOnlySpan<SignalState> SignalsAt(double time, ref SignalState[] buffer)
        {
            SignalState* signals;
            UIntPtr count;
            Interop.Check(Native.de_recording_signals_at(Pointer, time, &signals, &count));
            return Interop.Copy(signals, count, ref buffer);
        }

        public PersonState[] PeopleAt(double time)
        {
            PersonState* people;
            UIntPtr count;
            Interop.Check(Native.de_recording_people_at(Pointer, time, &people, &count));
            return Interop.Copy<PersonState>(people, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<PersonState> PeopleAt(double time, ref PersonState[] buffer)
        {
            PersonState* people;
            UIntPtr count;
            Interop.Check(Native.de_recording_people_at(Pointer, time, &people, &count));
            return Interop.Copy(people, count, ref buffer);
        }

        public WalkSignalState[] WalkSignalsAt(double time)
        {
            WalkSignalState* signals;
            UIntPtr count;
            Interop.Check(Native.de_recording_walk_signals_at(Pointer, time, &signals, &count));
            return Interop.Copy<WalkSignalState>(signals, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<WalkSignalState> WalkSignalsAt(double time,
            ref WalkSignalState[] buffer)
        {
            WalkSignalState* signals;
            UIntPtr count;
            Interop.Check(Native.de_recording_walk_signals_at(Pointer, time, &signals, &count));
            return Interop.Copy(signals, count, ref buffer);
        }

        public Viewer[] ViewersAt(double time)
        {
            Viewer* viewers;
            UIntPtr count;
            Interop.Check(Native.de_recording_viewers_at(Pointer, time, &viewers, &count));
            return Interop.Copy<Viewer>(viewers, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<Viewer> ViewersAt(double time, ref Viewer[] buffer)
        {
            Viewer* viewers;
            UIntPtr count;
            Interop.Check(Native.de_recording_viewers_at(Pointer, time, &viewers, &count));
            return Interop.Copy(viewers, count, ref buffer);
        }

        /// <summary>Run it again from its inputs, with no physics engine, up to the first
        /// difference.</summary>
        public Verdict Verify(Action<double> onProgress = null)
        {
            using (var listener = new ProgressListener(onProgress))
            {
                var options = default(NativeVerifyOptions);
                options.Size = (uint)sizeof(NativeVerifyOptions);
                options.OnProgress = listener.Progress;
                var verdict = default(NativeVerdict);
                Interop.Check(Native.de_recording_verify(Pointer, &options, &verdict));
                return listener.Finish(new Verdict(verdict));
            }
        }
    }
}
