#include "DrivEngineRoadMesh.h"

#include "Calls/DrivEngineDocuments.h"
#include "DrivEngineHandles.h"
#include "DrivEngineRoads.h"
#include "Engine/World.h"
#include "Materials/MaterialInstanceDynamic.h"
#include "ProceduralMeshComponent.h"
#include "UObject/ConstructorHelpers.h"
#include "UObject/UnrealType.h"

void FDrivEngineMeshPart::AddRibbon(const FVector& Start, const FVector& End, double Width,
	double Lift)
{
	const FVector Right = FVector::CrossProduct(FVector::UpVector, End - Start).GetSafeNormal();
	const FVector ToRight = FVector::UpVector * Lift + Right * (Width / 2.0);
	const FVector ToLeft = FVector::UpVector * Lift - Right * (Width / 2.0);
	Corners.Append({Start + ToLeft, Start + ToRight, End + ToRight});
	Corners.Append({Start + ToLeft, End + ToRight, End + ToLeft});
}

static void AddSection(UProceduralMeshComponent& Mesh, const FDrivEngineMeshPart& Part)
{
	constexpr double TextureSide = 100.0;
	const FVector Pivot = Mesh.GetRelativeLocation();
	TArray<FVector> Vertices;
	TArray<FVector> Normals;
	TArray<FVector2D> Uvs;
	TArray<int32> Indices;
	for (int32 Index = 0; Index < Part.Corners.Num(); ++Index)
	{
		const FVector* Triangle = &Part.Corners[Index - Index % 3];
		const FVector Vertex = Part.Corners[Index] - Pivot;
		Vertices.Add(Vertex);
		Normals.Add(FVector::CrossProduct(Triangle[2] - Triangle[0], Triangle[1] - Triangle[0])
			.GetSafeNormal());
		Uvs.Add(FVector2D(Vertex.X / TextureSide, Vertex.Y / TextureSide));
		Indices.Add(Index);
	}
	const int32 Section = Mesh.GetNumSections();
	Mesh.CreateMeshSection(Section, Vertices, Indices, Normals, Uvs, TArray<FColor>(),
		TArray<FProcMeshTangent>(), Part.bIsSolid);
	Mesh.SetMaterial(Section, Part.Material);
}

ADrivEngineRoadMesh::ADrivEngineRoadMesh()
{
	static ConstructorHelpers::FObjectFinder<UMaterialInterface> Plain(
		TEXT("/Engine/BasicShapes/BasicShapeMaterial.BasicShapeMaterial"));
	PlainParent = Plain.Object;
	PrimaryActorTick.bCanEverTick = true;
	SetRootComponent(CreateDefaultSubobject<USceneComponent>(TEXT("Root")));
#if WITH_EDITOR
	SetIsSpatiallyLoaded(false);
#endif
}

void ADrivEngineRoadMesh::BeginPlay()
{
	Super::BeginPlay();
	Refresh(); // the player's car needs the road in the first frame
}

// In the editor nothing is built before this, by when the editor has started its own Python.
void ADrivEngineRoadMesh::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	Refresh();
}

#if WITH_EDITOR
void ADrivEngineRoadMesh::PostEditChangeProperty(FPropertyChangedEvent& Event)
{
	// Other materials are wanted, or Undo has been at the actor and perhaps at its meshes.
	if (!Event.Property || Event.GetMemberPropertyName().ToString().Contains(TEXT("Material")))
	{
		Clear();
	}
	Super::PostEditChangeProperty(Event);
}
#endif

void ADrivEngineRoadMesh::Refresh()
{
	UDrivEngineNetwork* Newest = NetworkOverride;
	if (!Newest && Roads)
	{
		Newest = Roads->GetNetwork();
	}
	if (Newest == Shown.Get())
	{
		return;
	}
	FVector Origin = FVector::ZeroVector;
	if (!Newest || !UDrivEngineDocumentsLibrary::GetMapOrigin(Newest, Origin) || Origin != ShownOrigin)
	{
		Clear();
	}
	Shown = Newest;
	ShownOrigin = Origin;
	if (!Keeper)
	{
		Keeper = MakeUnique<drivengine::BatchKeeper>(
			[this](const drivengine::Network&, int64_t Batch)
			{
				return Build(Batch) ? drivengine::Result{}
					: drivengine::Result{DE_BAD_ARGUMENT, "the roads cannot be drawn"};
			},
			[this](int64_t Batch) { Discard(Batch); });
	}
	if (Shown)
	{
		DrivEngine::Succeeded(Keeper->update(Shown->Handle));
	}
}

bool ADrivEngineRoadMesh::Build(int64 Batch)
{
	TArray<FDrivEngineMeshPart> Parts;
	if (!Describe(Shown, Batch, Parts))
	{
		return false;
	}
	Parts.RemoveAll([](const FDrivEngineMeshPart& Part) { return Part.Corners.IsEmpty(); });
	if (Parts.IsEmpty())
	{
		return true;
	}
	UProceduralMeshComponent* Mesh = NewObject<UProceduralMeshComponent>(this, NAME_None,
		RF_Transient | RF_DuplicateTransient | RF_TextExportTransient);
	// It has no parent, so this is in world space. Vertices are floats, and must stay near it.
	Mesh->SetRelativeLocation(Parts[0].Corners[0]);
	Mesh->SetCollisionProfileName(TEXT("BlockAll"));
	Mesh->SetCastShadow(false);
	for (const FDrivEngineMeshPart& Part : Parts)
	{
		AddSection(*Mesh, Part);
	}
	Mesh->RegisterComponent();
	Meshes.Add(Batch, Mesh);
	++BuildCount;
	return true;
}

void ADrivEngineRoadMesh::Discard(int64 Batch)
{
	TObjectPtr<UProceduralMeshComponent> Mesh;
	if (Meshes.RemoveAndCopyValue(Batch, Mesh) && IsValid(Mesh))
	{
		Mesh->DestroyComponent();
	}
}

void ADrivEngineRoadMesh::Clear()
{
	TArray<int64> Batches;
	Meshes.GetKeys(Batches);
	for (const int64 Batch : Batches)
	{
		Discard(Batch);
	}
	PlainMaterials.Empty();
	Keeper.Reset();
	Shown = nullptr;
}

UMaterialInterface* ADrivEngineRoadMesh::PlainMaterial(const FColor& Colour)
{
	TObjectPtr<UMaterialInterface>& Material = PlainMaterials.FindOrAdd(Colour);
	if (!Material)
	{
		// With no outer it lies in the transient package, and is never saved with the level.
		UMaterialInstanceDynamic* Tinted = UMaterialInstanceDynamic::Create(PlainParent, nullptr);
		Tinted->SetVectorParameterValue(TEXT("Color"), FLinearColor(Colour));
		Material = Tinted;
	}
	return Material;
}
