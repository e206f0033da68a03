// Starting the library, and asking why a call failed.
#include "Calls/DrivEngineDiagnostics.h"
#include "DrivEngineCall.h"

/** Load the runtime now, as behind a loading screen. Otherwise the first call does it. */
bool UDrivEngineDiagnosticsLibrary::StartUp()
{
	return DE_CALL(de_start_up, nullptr);
}

/** Why the last call that failed did so. A query that finds nothing has not failed. */
FString UDrivEngineDiagnosticsLibrary::GetErrorMessage()
{
	return DrivEngine::LastFailure();
}
