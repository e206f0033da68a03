#include "DrivEngineRoadSurface.h"

#include "Materials/MaterialInterface.h"

static void AddMarking(FDrivEngineMeshPart& Paint, const FDrivEngineMarking& Marking)
{
	constexpr double Lift = 2.0;
	const bool bGivesWay = Marking.Paint == EDrivEnginePaint::GiveWayLine;
	const double Width = bGivesWay || Marking.Paint == EDrivEnginePaint::StopLine ? 40.0 : 12.0;
	if (!bGivesWay && Marking.Paint != EDrivEnginePaint::Dashed)
	{
		Paint.AddRibbon(Marking.Start, Marking.End, Width, Lift);
		return;
	}
	const double Dash = bGivesWay ? 50.0 : 300.0;
	const double Period = bGivesWay ? 100.0 : 900.0;
	const double Length = FVector::Dist(Marking.Start, Marking.End);
	const FVector Forward = (Marking.End - Marking.Start).GetSafeNormal();
	for (double From = -FMath::Fmod(Marking.Along, Period); From < Length; From += Period)
	{
		if (From + Dash > 0.0)
		{
			Paint.AddRibbon(Marking.Start + Forward * FMath::Max(From, 0.0),
				Marking.Start + Forward * FMath::Min(From + Dash, Length), Width, Lift);
		}
	}
}

bool ADrivEngineRoadSurface::Describe(UDrivEngineNetwork* Network, int64 Batch,
	TArray<FDrivEngineMeshPart>& Parts)
{
	TArray<FDrivEngineTriangle> Triangles;
	TArray<FDrivEngineMarking> Markings;
	if (!UDrivEngineDrawingLibrary::GetSurface(Network, Batch, Triangles)
		|| !UDrivEngineDrawingLibrary::GetMarkings(Network, Batch, Markings))
	{
		return false;
	}
	FDrivEngineMeshPart Paint;
	Paint.Material = PaintMaterial ? PaintMaterial.Get() : PlainMaterial(FColor(235, 235, 235));
	for (const FDrivEngineMarking& Marking : Markings)
	{
		AddMarking(Paint, Marking);
	}
	Parts.Add(MoveTemp(Paint));

	TMap<EDrivEngineMaterial, FDrivEngineMeshPart> Solids;
	for (const FDrivEngineTriangle& Triangle : Triangles)
	{
		Solids.FindOrAdd(Triangle.Material).Corners.Append(Triangle.Corners);
	}
	for (auto& Solid : Solids)
	{
		const FColor Colour = Solid.Key == EDrivEngineMaterial::Asphalt ? FColor(60, 60, 64)
			: Solid.Key == EDrivEngineMaterial::Median ? FColor(90, 125, 70) : FColor(160, 158, 150);
		UMaterialInterface* Chosen = Materials.FindRef(Solid.Key);
		Solid.Value.Material = Chosen ? Chosen : PlainMaterial(Colour);
		Solid.Value.bIsSolid = true;
		Parts.Add(MoveTemp(Solid.Value));
	}
	return true;
}
