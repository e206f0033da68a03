// Runs the static method that the first argument names, with the other arguments.
using System;
using System.Globalization;
using System.Linq;
using DrivEngine;

static class Scenes
{
    public const double Dt = 1.0 / 60;

    static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        string[] name = arguments[0].Split('.');
        Type.GetType(name[0]).GetMethod(name[1]).Invoke(null, arguments.Skip(1).ToArray<object>());
    }

    public static void Say(params object[] words) => Console.WriteLine(string.Join(" ", words));

    public static void SayFailure(Action work)
    {
        try
        {
            work();
            Say("no failure");
        }
        catch (DrivEngineException error)
        {
            Say(error.Status, error.Message);
        }
        catch (Exception error)
        {
            Say(error.GetType().Name, error.Message.Replace('\n', ' '));
        }
    }

    public static RoadNetwork Town(Frame? frame = null)
    {
        using (RoadEditor editor = RoadEditor.GridTown(frame, blocks: 2))
        {
            return editor.Bake();
        }
    }
}
