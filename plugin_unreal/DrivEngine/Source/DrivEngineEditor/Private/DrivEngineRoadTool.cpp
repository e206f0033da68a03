#include "DrivEngineRoadTool.h"

#include "Calls/DrivEngineDocuments.h"
#include "Calls/DrivEngineDrawing.h"
#include "Calls/DrivEngineLanes.h"
#include "DrivEngineEditorLibrary.h"
#include "DrivEngineHandles.h"
#include "DrivEngineLamp.h"
#include "DrivEngineRoads.h"
#include "DrivEngineTraffic.h"
#include "Engine/World.h"
#include "EngineUtils.h"

static FColor ColourOfLine(EDrivEngineLineKind Kind)
{
	return Kind == EDrivEngineLineKind::Lane ? FColor(40, 140, 255)
		: Kind == EDrivEngineLineKind::Connector ? FColor(255, 200, 40)
		: Kind == EDrivEngineLineKind::Closed ? FColor(255, 30, 30) : FColor(200, 200, 200);
}

ADrivEngineRoadTool::ADrivEngineRoadTool()
{
	bIsEditorOnlyActor = true;
	LightClass = ADrivEngineLamp::StaticClass();
}

bool ADrivEngineRoadTool::Describe(UDrivEngineNetwork* Network, int64 Batch,
	TArray<FDrivEngineMeshPart>& Parts)
{
	TArray<FDrivEngineLine> Lines;
	if (GetWorld()->IsGameWorld()) // Play In Editor copies editor-only actors too
	{
		return true;
	}
	if (!UDrivEngineDrawingLibrary::GetLines(Network, Batch, Lines))
	{
		return false;
	}
	constexpr double Lift = 6.0; // above the road surface's markings
	TMap<EDrivEngineLineKind, FDrivEngineMeshPart> ByKind;
	for (const FDrivEngineLine& Line : Lines)
	{
		const double Width = Line.Kind == EDrivEngineLineKind::Edge ? 10.0 : 25.0;
		ByKind.FindOrAdd(Line.Kind).AddRibbon(Line.Start, Line.End, Width, Lift);
	}
	for (auto& Entry : ByKind)
	{
		Entry.Value.Material = PlainMaterial(ColourOfLine(Entry.Key));
		Parts.Add(MoveTemp(Entry.Value));
	}
	return true;
}

void ADrivEngineRoadTool::Report(bool bSucceeded, const FString& Success)
{
	Outcome = bSucceeded ? Success : FString(TEXT("Failed: ")) + DrivEngine::LastFailure();
}

UDrivEngineNetwork* ADrivEngineRoadTool::RequireNetwork()
{
	if (!Roads)
	{
		DrivEngine::Fail(TEXT("no roads asset is given"));
		return nullptr;
	}
	return Roads->GetNetwork();
}

void ADrivEngineRoadTool::MakeGridTown()
{
	UDrivEngineRoadEditor* Town = UDrivEngineDocumentsLibrary::NewGridTown(Blocks, Seed, bLeftHand);
	Report(Town && UDrivEngineEditorLibrary::ReplaceRoads(Roads, Town), TEXT("Made a town"));
}

void ADrivEngineRoadTool::MakeOrganicTown()
{
	UDrivEngineRoadEditor* Town = UDrivEngineDocumentsLibrary::NewOrganicTown(Blocks, Seed, bLeftHand);
	Report(Town && UDrivEngineEditorLibrary::ReplaceRoads(Roads, Town), TEXT("Made a town"));
}

void ADrivEngineRoadTool::ImportFile()
{
	Report(UDrivEngineEditorLibrary::ImportRoads(Roads, File.FilePath), TEXT("Imported"));
}

void ADrivEngineRoadTool::ExportFile()
{
	Report(UDrivEngineEditorLibrary::ExportRoads(Roads, File.FilePath), TEXT("Exported"));
}

void ADrivEngineRoadTool::RunCommands()
{
	TArray<FDrivEngineMade> Made;
	const bool bSucceeded =
		UDrivEngineEditorLibrary::EditRoads(Roads, TEXT("Edit Roads"), Commands, Made);
	FString Success = TEXT("Done");
	for (const FDrivEngineMade& Each : Made)
	{
		if (Each.bHasId)
		{
			Success += FString::Printf(TEXT(", made %lld"), Each.Id);
		}
	}
	Report(bSucceeded, Success);
}

void ADrivEngineRoadTool::IdentifyNearest()
{
	constexpr double Within = 10000.0;
	UDrivEngineNetwork* Network = RequireNetwork();
	TArray<FDrivEngineLane> Lanes;
	if (!Network || !UDrivEngineLanesLibrary::GetLanes(Network, Lanes))
	{
		Report(false, FString());
		return;
	}
	Outcome = TEXT("No lane is within 100 m of this actor");
	FDrivEngineLanePlace Place;
	if (!UDrivEngineLanesLibrary::FindNearestLane(Network, GetActorLocation(), Within,
		EDrivEngineVehicleClass::Car, Place))
	{
		return;
	}
	for (const FDrivEngineLane& Lane : Lanes)
	{
		if (Lane.Lane == Place.Lane)
		{
			Outcome = FString::Printf(TEXT("%s %lld, lane %lld"),
				Lane.bIsConnector ? TEXT("Junction") : TEXT("Road"), Lane.Source, Lane.Lane);
		}
	}
}

void ADrivEngineRoadTool::ListProblems()
{
	UDrivEngineNetwork* Network = RequireNetwork();
	TArray<FDrivEngineProblem> Problems;
	const bool bSucceeded = Network && UDrivEngineDocumentsLibrary::GetProblems(Network, Problems);
	DrivEngine::LogProblems(Problems);
	Report(bSucceeded, FString::Printf(TEXT("%d problems are in the Output Log"), Problems.Num()));
}

void ADrivEngineRoadTool::BakeLights()
{
	for (TActorIterator<ADrivEngineTraffic> It(GetWorld()); It; ++It)
	{
		if (Roads && It->Roads == Roads)
		{
			FDrivEngineLightBake Bake;
			const bool bSucceeded = UDrivEngineEditorLibrary::BakeLights(*It, LightClass, Bake);
			Report(bSucceeded, FString::Printf(TEXT("Lights: %d added, %d moved, %d removed, %d kept"),
				Bake.Added, Bake.Moved, Bake.Removed, Bake.Kept));
			return;
		}
	}
	Report(DrivEngine::Fail(TEXT("no traffic actor in the level has these roads")), FString());
}
