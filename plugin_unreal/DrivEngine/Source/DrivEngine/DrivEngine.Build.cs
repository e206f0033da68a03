using UnrealBuildTool;

public class DrivEngine : ModuleRules
{
	public DrivEngine(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;
		CppStandard = CppStandardVersion.Cpp20;

		PublicDependencyModuleNames.AddRange(new[]
		{
			"Core", "CoreUObject", "Engine", "DrivEngineHost", "DrivEngineSDK"
		});
		PrivateDependencyModuleNames.AddRange(new[]
		{
			"ChaosVehicles", "PhysicsCore", "ProceduralMeshComponent", "Projects"
		});
	}
}
