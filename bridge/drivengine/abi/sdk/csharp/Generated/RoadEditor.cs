// Generated from drivengine.h by `make generate`. Do not edit.
using System;
using System.Runtime.InteropServices;

namespace DrivEngine
{
    /// <summary>A road document with its history.</summary>
    public sealed unsafe partial class RoadEditor : Handle
    {
        internal RoadEditor(IntPtr pointer)
        {
            Pointer = pointer;
        }

        // Documents: opening and saving one

        /// <summary>An empty document.</summary>
        public RoadEditor(Frame? frame = null)
        {
            Library.CheckVersion(Library.ApiVersion);
            var options = default(NativeEditorOptions);
            options.Size = (uint)sizeof(NativeEditorOptions);
            options.Frame = frame ?? DrivEngine.Frame.Native;
            var editor = default(IntPtr);
            Interop.Check(Native.de_editor_create(&options, &editor));
            Pointer = editor;
        }

        /// <summary>Open a road document, OpenDRIVE or a SUMO net, gzipped or not.</summary>
        public static RoadEditor FromBytes(ReadOnlySpan<byte> data, Frame? frame = null,
            Action<double> onProgress = null)
        {
            Library.CheckVersion(Library.ApiVersion);
            fixed (byte* dataStart = &MemoryMarshal.GetReference(data))
            using (var listener = new ProgressListener(onProgress))
            {
                var options = default(NativeImportOptions);
                options.Size = (uint)sizeof(NativeImportOptions);
                options.Frame = frame ?? DrivEngine.Frame.Native;
                options.OnProgress = listener.Progress;
                var editor = default(IntPtr);
                Interop.Check(Native.de_editor_from_bytes(dataStart, (UIntPtr)data.Length, &options,
                    &editor));
                return listener.Finish(new RoadEditor(editor));
            }
        }

        /// <summary>Blocks of 120 m, with two lanes each way and signals.</summary>
        public static RoadEditor GridTown(Frame? frame = null, int blocks = 5,
            bool leftHand = false, ulong seed = 1)
        {
            Library.CheckVersion(Library.ApiVersion);
            var options = default(NativeTownOptions);
            options.Size = (uint)sizeof(NativeTownOptions);
            options.Frame = frame ?? DrivEngine.Frame.Native;
            options.Blocks = blocks;
            options.LeftHand = Interop.Byte(leftHand);
            options.Seed = seed;
            var editor = default(IntPtr);
            Interop.Check(Native.de_editor_grid_town(&options, &editor));
            return new RoadEditor(editor);
        }

        /// <summary>Hills and winding streets; from 4 blocks up, with arterials, roundabouts and a
        /// flyover.</summary>
        public static RoadEditor OrganicTown(Frame? frame = null, int blocks = 5,
            bool leftHand = false, ulong seed = 1)
        {
            Library.CheckVersion(Library.ApiVersion);
            var options = default(NativeTownOptions);
            options.Size = (uint)sizeof(NativeTownOptions);
            options.Frame = frame ?? DrivEngine.Frame.Native;
            options.Blocks = blocks;
            options.LeftHand = Interop.Byte(leftHand);
            options.Seed = seed;
            var editor = default(IntPtr);
            Interop.Check(Native.de_editor_organic_town(&options, &editor));
            return new RoadEditor(editor);
        }

        /// <summary>A second handle on the same document and history, that speaks another
        /// frame.</summary>
        public RoadEditor InFrame(Frame frame)
        {
            var other = default(IntPtr);
            Interop.Check(Native.de_editor_in_frame(Pointer, &frame, &other));
            return new RoadEditor(other);
        }

        internal override Status Destroy(IntPtr pointer)
        {
            return Native.de_editor_destroy(pointer);
        }

        public Frame Frame()
        {
            var frame = default(Frame);
            Interop.Check(Native.de_editor_frame(Pointer, &frame));
            return frame;
        }

        /// <summary>The document as versioned JSON, which is always in the native frame: the map's
        /// metres.</summary>
        public byte[] ToBytes()
        {
            var document = default(NativeBytes);
            Interop.Check(Native.de_editor_to_bytes(Pointer, &document));
            return document.ToArray();
        }

        /// <summary>The document as versioned JSON, which is always in the native frame: the map's
        /// metres. It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<byte> ToBytes(ref byte[] buffer)
        {
            var document = default(NativeBytes);
            Interop.Check(Native.de_editor_to_bytes(Pointer, &document));
            return document.Copy(ref buffer);
        }

        /// <summary>What had to be changed in an imported map to make it drivable.</summary>
        public Problem[] Repairs()
        {
            NativeProblem* repairs;
            UIntPtr count;
            Interop.Check(Native.de_editor_repairs(Pointer, &repairs, &count));
            return Problem.CopyAll(repairs, count);
        }

        // Documents: reading one

        public long[] RoadIds()
        {
            long* ids;
            UIntPtr count;
            Interop.Check(Native.de_editor_road_ids(Pointer, &ids, &count));
            return Interop.Copy<long>(ids, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<long> RoadIds(ref long[] buffer)
        {
            long* ids;
            UIntPtr count;
            Interop.Check(Native.de_editor_road_ids(Pointer, &ids, &count));
            return Interop.Copy(ids, count, ref buffer);
        }

        public long[] JunctionIds()
        {
            long* ids;
            UIntPtr count;
            Interop.Check(Native.de_editor_junction_ids(Pointer, &ids, &count));
            return Interop.Copy<long>(ids, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<long> JunctionIds(ref long[] buffer)
        {
            long* ids;
            UIntPtr count;
            Interop.Check(Native.de_editor_junction_ids(Pointer, &ids, &count));
            return Interop.Copy(ids, count, ref buffer);
        }

        public long[] SignalPlanIds()
        {
            long* ids;
            UIntPtr count;
            Interop.Check(Native.de_editor_signal_plan_ids(Pointer, &ids, &count));
            return Interop.Copy<long>(ids, count);
        }

        /// <summary>It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<long> SignalPlanIds(ref long[] buffer)
        {
            long* ids;
            UIntPtr count;
            Interop.Check(Native.de_editor_signal_plan_ids(Pointer, &ids, &count));
            return Interop.Copy(ids, count, ref buffer);
        }

        /// <summary>A part comes as JSON, in the shape that commands give it.</summary>
        public string Road(long road)
        {
            var json = default(byte*);
            Interop.Check(Native.de_editor_road(Pointer, road, &json));
            return Interop.Text(json);
        }

        public string Junction(long junction)
        {
            var json = default(byte*);
            Interop.Check(Native.de_editor_junction(Pointer, junction, &json));
            return Interop.Text(json);
        }

        public string SignalPlan(long plan)
        {
            var json = default(byte*);
            Interop.Check(Native.de_editor_signal_plan(Pointer, plan, &json));
            return Interop.Text(json);
        }

        /// <summary>The junction that a road's end is attached to.</summary>
        public long? JunctionAt(Port port)
        {
            var found = default(byte);
            var junction = default(long);
            Interop.Check(Native.de_editor_junction_at(Pointer, &port, &found, &junction));
            return found != 0 ? junction : (long?)null;
        }

        // Editing: commands and their history

        /// <summary>Run one command, or a JSON array of them, as one step of the history. All run,
        /// or none.</summary>
        public Made[] Apply(string commands)
        {
            fixed (byte* commandsText = Interop.Utf8(commands, nameof(commands)))
            {
                Made* made;
                UIntPtr count;
                Interop.Check(Native.de_editor_apply(Pointer, commandsText, &made, &count));
                return Interop.Copy<Made>(made, count);
            }
        }

        /// <summary>Run one command, or a JSON array of them, as one step of the history. All run,
        /// or none. It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<Made> Apply(string commands, ref Made[] buffer)
        {
            fixed (byte* commandsText = Interop.Utf8(commands, nameof(commands)))
            {
                Made* made;
                UIntPtr count;
                Interop.Check(Native.de_editor_apply(Pointer, commandsText, &made, &count));
                return Interop.Copy(made, count, ref buffer);
            }
        }

        /// <summary>Run JSON Lines, each line as one step. A bad line is named, and then none has
        /// run.</summary>
        public Made[] RunScript(ReadOnlySpan<byte> script)
        {
            fixed (byte* scriptStart = &MemoryMarshal.GetReference(script))
            {
                Made* made;
                UIntPtr count;
                Interop.Check(Native.de_editor_run_script(Pointer, scriptStart,
                    (UIntPtr)script.Length, &made, &count));
                return Interop.Copy<Made>(made, count);
            }
        }

        /// <summary>Run JSON Lines, each line as one step. A bad line is named, and then none has
        /// run. It copies into <c>buffer</c>, and makes a new one only if that is null or too
        /// short.</summary>
        public ReadOnlySpan<Made> RunScript(ReadOnlySpan<byte> script, ref Made[] buffer)
        {
            fixed (byte* scriptStart = &MemoryMarshal.GetReference(script))
            {
                Made* made;
                UIntPtr count;
                Interop.Check(Native.de_editor_run_script(Pointer, scriptStart,
                    (UIntPtr)script.Length, &made, &count));
                return Interop.Copy(made, count, ref buffer);
            }
        }

        /// <summary>Open a transaction: all up to its commit is one step. Transactions may
        /// nest.</summary>
        public void Begin(string label)
        {
            fixed (byte* labelText = Interop.Utf8(label, nameof(label)))
            {
                Interop.Check(Native.de_editor_begin(Pointer, labelText));
            }
        }

        public void Commit()
        {
            Interop.Check(Native.de_editor_commit(Pointer));
        }

        /// <summary>Close the transaction, and leave the document as it was at its
        /// beginning.</summary>
        public void Rollback()
        {
            Interop.Check(Native.de_editor_rollback(Pointer));
        }

        /// <summary>Take back the last step, if there is one.</summary>
        public bool Undo()
        {
            var wasUndone = default(byte);
            Interop.Check(Native.de_editor_undo(Pointer, &wasUndone));
            return wasUndone != 0;
        }

        public bool Redo()
        {
            var wasRedone = default(byte);
            Interop.Check(Native.de_editor_redo(Pointer, &wasRedone));
            return wasRedone != 0;
        }

        /// <summary>What undo would take back: a transaction's label, or a command's
        /// name.</summary>
        public string UndoLabel()
        {
            var found = default(byte);
            var label = default(byte*);
            Interop.Check(Native.de_editor_undo_label(Pointer, &found, &label));
            return found != 0 ? Interop.Text(label) : null;
        }

        public string RedoLabel()
        {
            var found = default(byte);
            var label = default(byte*);
            Interop.Check(Native.de_editor_redo_label(Pointer, &found, &label));
            return found != 0 ? Interop.Text(label) : null;
        }

        /// <summary>It names the document's state. Undo brings it back, so it tells whether work is
        /// unsaved.</summary>
        public long Revision()
        {
            var revision = default(long);
            Interop.Check(Native.de_editor_revision(Pointer, &revision));
            return revision;
        }

        // Editing: baking. Only what has changed since the last bake is baked again.

        /// <summary>Turn the document into lanes. What cannot be driven is closed: see
        /// <c>RoadNetwork.Problems</c>.</summary>
        public RoadNetwork Bake(int workers = 1, Action<double> onProgress = null)
        {
            using (var listener = new ProgressListener(onProgress))
            {
                var options = default(NativeBakeOptions);
                options.Size = (uint)sizeof(NativeBakeOptions);
                options.Workers = workers;
                options.OnProgress = listener.Progress;
                var network = default(IntPtr);
                Interop.Check(Native.de_editor_bake(Pointer, &options, &network));
                return listener.Finish(new RoadNetwork(network));
            }
        }

        /// <summary>Bake for about so long. Until the network is found, call it again in the next
        /// frame.</summary>
        public RoadNetwork BakeFor(double seconds)
        {
            var found = default(byte);
            var network = default(IntPtr);
            Interop.Check(Native.de_editor_bake_for(Pointer, seconds, &found, &network));
            return found != 0 ? new RoadNetwork(network) : null;
        }

        /// <summary>From 0 to 1.</summary>
        public double BakeProgress()
        {
            var share = default(double);
            Interop.Check(Native.de_editor_bake_progress(Pointer, &share));
            return share;
        }
    }
}
