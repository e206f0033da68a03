// A refused report is no failure in C, but is false in a Blueprint.
#include "Calls/DrivEngineDispatch.h"
#include "DrivEngineCall.h"
#include "DrivEngineTraffic.h"

/** Open an incident. False if it is refused, and then Admission says why. */
bool UDrivEngineDispatchLibrary::ReportIncident(ADrivEngineTraffic* Traffic,
	FDrivEngineIncident Report, FDrivEngineAdmission& Admission)
{
	return DE_CALL(de_sim_report_incident, Traffic, Report, Admission) && !Admission.bHasRefusal;
}
