// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineWeather.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineWeatherLibrary::SetWeather(ADrivEngineTraffic* Traffic, FDrivEngineWeather Weather)
{
	return DE_CALL(de_sim_set_weather, Traffic, Weather);
}

bool UDrivEngineWeatherLibrary::AddWeatherZone(ADrivEngineTraffic* Traffic, FDrivEngineArea Area,
	FDrivEngineWeather Weather, int64& Zone)
{
	return DE_CALL(de_sim_add_weather_zone, Traffic, Area, Weather, Zone);
}

bool UDrivEngineWeatherLibrary::RemoveWeatherZone(ADrivEngineTraffic* Traffic, int64 Zone)
{
	return DE_CALL(de_sim_remove_weather_zone, Traffic, Zone);
}

bool UDrivEngineWeatherLibrary::GetWeatherAt(ADrivEngineTraffic* Traffic, FVector Point,
	FDrivEngineWeather& Weather)
{
	return DE_CALL(de_sim_weather_at, Traffic, Point, Weather);
}
