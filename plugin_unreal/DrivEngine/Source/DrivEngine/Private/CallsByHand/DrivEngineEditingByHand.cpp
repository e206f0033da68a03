// Running a script that is text, and baking.
#include "Calls/DrivEngineEditing.h"
#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"

/** Run JSON Lines, each line as one step. A bad line is named, and then none has run. */
bool UDrivEngineEditingLibrary::RunScript(UDrivEngineRoadEditor* Editor, const FString& Lines,
	TArray<FDrivEngineMade>& Made)
{
	const std::string Text = DrivEngine::As<std::string>(Lines);
	return DE_CALL(de_editor_run_script, Editor, Text.data(), Text.size(), Made);
}

/** Turn the document into lanes. Only what has changed is baked again. */
UDrivEngineNetwork* UDrivEngineEditingLibrary::Bake(UDrivEngineRoadEditor* Editor)
{
	UDrivEngineNetwork* Network = NewObject<UDrivEngineNetwork>();
	return DE_CALL(de_editor_bake, Editor, nullptr, Network->Receive()) ? Network : nullptr;
}

/** Bake for about so long. Until it gives a network, call it again in the next frame. */
UDrivEngineNetwork* UDrivEngineEditingLibrary::BakeFor(UDrivEngineRoadEditor* Editor,
	double Seconds)
{
	bool bFound = false;
	UDrivEngineNetwork* Network = NewObject<UDrivEngineNetwork>();
	return DE_CALL(de_editor_bake_for, Editor, Seconds, bFound, Network->Receive()) &&
		bFound ? Network : nullptr;
}
