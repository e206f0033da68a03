// The program: it runs the automation tests whose names begin with its argument.
// Each line that it prints is a test's name, a tab, and "passed", "failed" or a remark.
#include "Misc/AutomationTest.h"
#include "SportsCar.h"

#include <cstdio>
#include <map>

namespace
{
struct FExpected
{
	FString Pattern;
	int32 Wanted, Seen;
};

struct FRun
{
	std::string Name;
	TArray<FExpected> Expected;
	bool bHasFailed = false;

	void Say(const FString& Text) const { std::printf("%s\t%s\n", Name.c_str(), TCHAR_TO_UTF8(*Text)); }
	void Fail(const FString& Why) { bHasFailed = true; Say(Why); }
} Run;

std::map<std::string, FAutomationTestBase*>& Tests() { static std::map<std::string, FAutomationTestBase*> All; return All; }
}

void StandIn::Log(const FLogCategory&, ELogVerbosity::Type Verbosity, const FString& Message)
{
	for (FExpected& Expected : Run.Expected)
	{
		if (Message.Contains(Expected.Pattern)) return void(++Expected.Seen);
	}
	if (Verbosity == ELogVerbosity::Error) Run.Fail(Message);
}

FAutomationTestBase::FAutomationTestBase(const char* Name, EAutomationTestFlags) { Tests()[Name] = this; }
void FAutomationTestBase::AddError(const FString& Error) { Run.Fail(Error); }
void FAutomationTestBase::AddInfo(const FString& Info) { Run.Say(Info); }

void FAutomationTestBase::AddExpectedError(FString Pattern, EAutomationExpectedErrorFlags::MatchType, int32 Occurrences)
{
	Run.Expected.Add({Pattern, Occurrences, 0});
}

bool FAutomationTestBase::TestTrue(const TCHAR* What, bool bValue)
{
	if (!bValue) Run.Fail(FString::Printf(TEXT("not so: %s"), What));
	return bValue;
}

bool FAutomationTestBase::TestEqual(const TCHAR* What, int32 Actual, int32 Expected)
{
	return TestTrue(*FString::Printf(TEXT("%s, %d for %d"), What, Actual, Expected), Actual == Expected);
}

bool FAutomationTestBase::TestEqual(const TCHAR* What, double Actual, double Expected, double Tolerance)
{
	return TestTrue(*FString::Printf(TEXT("%s, %f for %f"), What, Actual, Expected), FMath::Abs(Actual - Expected) <= Tolerance);
}

bool FAutomationTestBase::TestEqual(const TCHAR* What, const FString& Actual, const FString& Expected)
{
	return TestTrue(*FString::Printf(TEXT("%s, %s for %s"), What, *Actual, *Expected), Actual == Expected);
}

int main(int ArgumentCount, char** Arguments)
{
	// Not the first of the paths that the tests try.
	StandIn::Content().Add(TEXT("/Game/VehicleTemplate/Blueprints/SportsCar/BP_SportsCar_Pawn.BP_SportsCar_Pawn_C"), ASportsCar::StaticClass());
	for (const auto& [Name, Test] : Tests())
	{
		if (Name.starts_with(ArgumentCount > 1 ? Arguments[1] : ""))
		{
			Run = {Name, {}};
			Run.bHasFailed |= !Test->StandInRun();
			for (const FExpected& It : Run.Expected)
			{
				if (It.Wanted > 0 ? It.Seen != It.Wanted : It.Seen == 0) Run.Fail(FString::Printf(TEXT("%d errors had: %s"), It.Seen, *It.Pattern));
			}
			Run.Say(Run.bHasFailed ? TEXT("failed") : TEXT("passed"));
			std::fflush(stdout);
		}
	}
}
