#include "DrivEngineLamp.h"

#include "Components/StaticMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "Materials/MaterialInterface.h"
#include "UObject/ConstructorHelpers.h"

ADrivEngineLamp::ADrivEngineLamp()
{
	static ConstructorHelpers::FObjectFinder<UStaticMesh> Ball(
		TEXT("/Engine/BasicShapes/Sphere.Sphere"));
	static ConstructorHelpers::FObjectFinder<UMaterialInterface> Plain(
		TEXT("/Engine/BasicShapes/BasicShapeMaterial.BasicShapeMaterial"));
	SetRootComponent(CreateDefaultSubobject<USceneComponent>(TEXT("StopLine")));
	Bulb = CreateDefaultSubobject<UStaticMeshComponent>(TEXT("Bulb"));
	Bulb->SetupAttachment(GetRootComponent());
	Bulb->SetStaticMesh(Ball.Object);
	Bulb->SetMaterial(0, Plain.Object);
	Bulb->SetRelativeScale3D(FVector(0.6));
	Bulb->SetCollisionEnabled(ECollisionEnabled::NoCollision);
}

void ADrivEngineLamp::SetLight_Implementation(const FDrivEngineLight& NewLight)
{
	Light = NewLight;
	const double Right = Light.Turn == EDrivEngineTurn::Right ? 80.0
		: Light.Turn == EDrivEngineTurn::Left ? -80.0 : 0.0;
	const double Up = Light.Turn == EDrivEngineTurn::UTurn ? 580.0 : 500.0;
	Bulb->Modify();
	Bulb->SetRelativeLocation(FVector(0.0, Right, Up));
}

void ADrivEngineLamp::ShowColour_Implementation(EDrivEngineColour Colour)
{
	Shown = Colour;
	const FVector Rgb = Colour == EDrivEngineColour::Red ? FVector(1.0, 0.0, 0.0)
		: Colour == EDrivEngineColour::Amber ? FVector(1.0, 0.5, 0.0)
		: Colour == EDrivEngineColour::Green ? FVector(0.0, 1.0, 0.1) : FVector(0.01);
	Bulb->SetVectorParameterValueOnMaterials(TEXT("Color"), Rgb);
}
