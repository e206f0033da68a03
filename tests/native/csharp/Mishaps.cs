// What a game's own code may do to the mirror and the director.
using System;
using System.Linq;
using DrivEngine;
using static Scenes;

sealed class Mishaps : QuietHost
{
    readonly Simulation simulation = new Simulation(Town(Frame.Unreal), Frame.Unreal);
    readonly Mirror<int> mirror;
    Action onPlacing;

    Mishaps()
    {
        mirror = new Mirror<int>(simulation, this);
        simulation.Populate(6, 6);
    }

    public static void AHostThatThrows()
    {
        var game = new Mishaps();
        game.onPlacing = () => throw new InvalidOperationException("no room");
        SayFailure(() => game.Play(2));
        game.onPlacing = () => game.mirror.Sync();
        SayFailure(() => game.Play(2));
        game.onPlacing = null;
        game.Play(30);
        game.SayBodies();
    }

    public static void ADestroyedBody()
    {
        var game = new Mishaps();
        game.Play(30);
        long car = game.mirror.Cars[0];
        game.mirror.TryGetBody(car, out int body);
        SayFailure(() => game.mirror.Adopt(body));
        game.mirror.Forget(body);
        game.Toys[body] = new Toy();
        game.Play(60);
        Say(game.simulation.HasCar(car), game.Toys[body].IsPlaced, game.mirror.CarOf(body).HasValue);
        game.SayBodies();
    }

    public static void LightsThatChangeLights()
    {
        var simulation = new Simulation(Town());
        var director = new SignalDirector(simulation);
        long lane = simulation.Lights()[0].Lane;
        simulation.OverrideLight(lane, Colour.Amber);
        director.AddLight(lane, colour =>
        {
            Say("first", colour);
            director.RemoveLights(lane);
            director.AddLight(lane, later => Say("third", later));
        });
        director.AddLight(lane, colour => Say("second", colour));
        for (int frame = 0; frame < 3; frame++)
        {
            director.Update();
        }
    }

    public override void PlaceBody(int body, BodyTransform at)
    {
        onPlacing?.Invoke();
        base.PlaceBody(body, at);
    }

    void Play(int frames)
    {
        for (int frame = 0; frame < frames; frame++)
        {
            mirror.Tick(Dt);
            Move(Dt);
        }
    }

    void SayBodies()
    {
        Say(mirror.Cars.Length, simulation.Stats().PhysicalCars, Toys.Count(it => it.IsPlaced));
    }
}
