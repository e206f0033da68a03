using System.IO;
using UnrealBuildTool;

// The engine-free C++, which is all headers.
public class DrivEngineHost : ModuleRules
{
	public DrivEngineHost(ReadOnlyTargetRules Target) : base(Target)
	{
		Type = ModuleType.External;
		PublicSystemIncludePaths.Add(Path.Combine(ModuleDirectory, "Public"));
	}
}
