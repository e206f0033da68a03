// Text, files and libraries.
#include "CoreMinimal.h"
#include "HAL/FileManager.h"
#include "HAL/PlatformProcess.h"
#include "HAL/PlatformTime.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

#include <chrono>
#include <cstring>
#include <dlfcn.h>
#include <filesystem>
#include <fstream>

using std::filesystem::path;

void StandIn::Require(bool bHolds, const char* What)
{
	if (!bHolds)
	{
		std::fprintf(stderr, "the engine would assert: %s\n", What);
		std::abort();
	}
}

std::string StandIn::Narrow(const TCHAR* Text) { return path(Text).string(); }
std::u16string StandIn::Widen(const char* Utf8) { return path(Utf8).u16string(); }

std::u16string StandIn::Print(const TCHAR* Format, const std::vector<FPrinted>& Arguments)
{
	std::u16string_view Rest = Format;
	std::u16string Text;
	for (const FPrinted& Argument : Arguments)
	{
		const std::u16string_view Wanted = std::array{u"%d", u"%lld", u"%f", u"%s"}[Argument.index()];
		const size_t At = Rest.find(u'%');
		check(At != Rest.npos && Rest.substr(At).starts_with(Wanted));
		Text += Rest.substr(0, At);
		Rest.remove_prefix(At + Wanted.size());
		std::visit([&Text](auto Value)
		{
			if constexpr (std::is_pointer_v<decltype(Value)>) Text += Value;
			else Text += Widen(std::to_string(Value).c_str());
		}, Argument);
	}
	check(Rest.find(u'%') == Rest.npos);
	return Text += Rest;
}

void* FMemory::Memcpy(void* Destination, const void* Source, size_t Count)
{
	return std::memcpy(Destination, Source, Count);
}

double FPlatformTime::Seconds()
{
	return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void* FPlatformProcess::GetDllHandle(const TCHAR* File) { return dlopen(TCHAR_TO_UTF8(File), RTLD_LAZY | RTLD_LOCAL); }
void* FPlatformProcess::GetDllExport(void* Dll, const TCHAR* Name) { return dlsym(Dll, TCHAR_TO_UTF8(Name)); }

FString FPaths::ConvertRelativePathToFull(const FString& Path) { return absolute(path(*Path)).u16string().c_str(); }
FString FPaths::GetPath(const FString& Path) { return path(*Path).parent_path().u16string().c_str(); }

IFileManager& IFileManager::Get() { static IFileManager Manager; return Manager; }
bool IFileManager::Delete(const TCHAR* File) { return remove(path(File)); }

bool FFileHelper::LoadFileToArray(TArray<uint8>& Bytes, const TCHAR* File)
{
	std::ifstream Stream(path(File), std::ios::binary);
	const std::vector<uint8> Read(std::istreambuf_iterator<char>(Stream), {});
	Bytes = TArray<uint8>(Read.data(), static_cast<int32>(Read.size()));
	return Stream.is_open();
}

bool FFileHelper::LoadFileToString(FString& Text, const TCHAR* File)
{
	TArray<uint8> Bytes;
	const bool bIsRead = LoadFileToArray(Bytes, File);
	Text = UTF8_TO_TCHAR(std::string(Bytes.begin(), Bytes.end()).c_str());
	return bIsRead;
}

bool FFileHelper::SaveArrayToFile(const TArray<uint8>& Bytes, const TCHAR* File)
{
	return (std::ofstream(path(File), std::ios::binary) << std::string(Bytes.begin(), Bytes.end())).good();
}

bool FFileHelper::SaveStringToFile(const FString& Text, const TCHAR* File)
{
	return (std::ofstream(path(File)) << StandIn::Narrow(*Text)).good();
}
