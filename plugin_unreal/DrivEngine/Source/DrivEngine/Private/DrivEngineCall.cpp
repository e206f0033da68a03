#include "DrivEngineCall.h"

#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"
#include "HAL/PlatformProcess.h"
#include "HAL/PlatformTime.h"
#include "Interfaces/IPluginManager.h"
#include "Misc/Paths.h"

DEFINE_LOG_CATEGORY(LogDrivEngine);

namespace DrivEngine
{
static FString FailureMessage;

static drivengine::Api LoadFromPlugin()
{
#if PLATFORM_WINDOWS
	const TCHAR* InPlugin = TEXT("Source/ThirdParty/DrivEngineSDK/Win64/bin/drivengine.dll");
#else
	const TCHAR* InPlugin = TEXT("Source/ThirdParty/DrivEngineSDK/Linux/lib/libdrivengine.so");
#endif
	const FString Plugin = IPluginManager::Get().FindPlugin(TEXT("DrivEngine"))->GetBaseDir();
	const FString File = FPaths::ConvertRelativePathToFull(FPaths::Combine(Plugin, InPlugin));
	const FString Folder = FPaths::GetPath(File);
	FPlatformProcess::PushDllDirectory(*Folder);
	void* Dll = FPlatformProcess::GetDllHandle(*File);
	FPlatformProcess::PopDllDirectory(*Folder);

	drivengine::Api Api;
	if (!Dll)
	{
		Fail(FString::Printf(TEXT("cannot load %s: make it with `drivengine sdk`"), *File));
		return Api;
	}
	Succeeded(Api.load([Dll](const char* Name)
	{
		return FPlatformProcess::GetDllExport(Dll, *As<FString>(Name));
	}));
	return Api;
}

const drivengine::Api& Library()
{
	static const drivengine::Api Api = LoadFromPlugin();
	return Api;
}

bool Succeeded(const drivengine::Result& Result)
{
	return Result || Fail(As<FString>(Result.message.c_str()));
}

bool Fail(const FString& Message)
{
	// What fails in every frame is logged once a second.
	static double LoggedAt = 0.0;
	const double Now = FPlatformTime::Seconds();
	if (Message != FailureMessage || Now - LoggedAt > 1.0)
	{
		UE_LOG(LogDrivEngine, Error, TEXT("%s"), *Message);
		LoggedAt = Now;
	}
	FailureMessage = Message;
	return false;
}

FString LastFailure()
{
	return FailureMessage;
}

de_frame FrameAt(const FVector& Origin)
{
	de_frame Frame = DE_FRAME_UNREAL;
	Frame.origin = As<de_vec3>(Origin);
	return Frame;
}

void FindHandle(UObject* Object, de_sim*& Handle)
{
	ADrivEngineTraffic* Traffic = Cast<ADrivEngineTraffic>(Object);
	Handle = Traffic ? Traffic->GetSimulation() : nullptr;
}

void FindHandle(UObject* Object, de_editor*& Handle)
{
	const UDrivEngineRoadEditor* Editor = Cast<UDrivEngineRoadEditor>(Object);
	Handle = Editor ? Editor->Handle.get() : nullptr;
}

void FindHandle(UObject* Object, de_network*& Handle)
{
	const UDrivEngineNetwork* Network = Cast<UDrivEngineNetwork>(Object);
	Handle = Network ? Network->Handle.get() : nullptr;
}

void FindHandle(UObject* Object, de_manifest*& Handle)
{
	const UDrivEngineManifest* Manifest = Cast<UDrivEngineManifest>(Object);
	Handle = Manifest ? Manifest->Handle.get() : nullptr;
}

void FindHandle(UObject* Object, de_recording*& Handle)
{
	const UDrivEngineRecording* Recording = Cast<UDrivEngineRecording>(Object);
	Handle = Recording ? Recording->Handle.get() : nullptr;
}

void FindHandle(UObject* Object, de_replicator*& Handle)
{
	const UDrivEngineReplicator* Replicator = Cast<UDrivEngineReplicator>(Object);
	Handle = Replicator ? Replicator->Handle.get() : nullptr;
}

void FindHandle(UObject* Object, de_replica*& Handle)
{
	const UDrivEngineReplica* Replica = Cast<UDrivEngineReplica>(Object);
	Handle = Replica ? Replica->Handle.get() : nullptr;
}
} // namespace DrivEngine
