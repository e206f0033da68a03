#pragma once

#include "CoreMinimal.h"

class UCurveFloat;

/** Straight lines between its keys, which are added in order. */
struct FRichCurve
{
	void Reset() { Keys.Reset(); }
	void AddKey(float Time, float Value) { Keys.Add({Time, Value}); }
	float Eval(float Time) const;

private:
	TArray<TPair<float, float>> Keys;
};

struct FRuntimeFloatCurve
{
	FRichCurve* GetRichCurve() { return &EditorCurveData; }

	FRichCurve EditorCurveData;
	UCurveFloat* ExternalCurve = nullptr;
};
