#pragma once

#include "CoreMinimal.h"

enum class EAutomationTestFlags { EditorContext = 1, EngineFilter = 2 };
constexpr EAutomationTestFlags operator|(EAutomationTestFlags A, EAutomationTestFlags B)
{
	return static_cast<EAutomationTestFlags>(static_cast<int32>(A) | static_cast<int32>(B));
}

namespace EAutomationExpectedErrorFlags { enum MatchType { Contains }; }

/** A test also fails by an error in the log that it has not said it expects. */
class FAutomationTestBase
{
public:
	FAutomationTestBase(const char* Name, EAutomationTestFlags Flags);

	void AddError(const FString& Error);
	void AddInfo(const FString& Info);
	/** With 0 occurrences, any number but none will do. */
	void AddExpectedError(FString Pattern, EAutomationExpectedErrorFlags::MatchType, int32 Occurrences = 1);
	bool TestTrue(const TCHAR* What, bool bValue);
	bool TestFalse(const TCHAR* What, bool bValue) { return TestTrue(What, !bValue); }
	bool TestEqual(const TCHAR* What, int32 Actual, int32 Expected);
	bool TestEqual(const TCHAR* What, double Actual, double Expected, double Tolerance);
	bool TestEqual(const TCHAR* What, const FString& Actual, const FString& Expected);

	bool StandInRun() { return RunTest({}); }

protected:
	virtual bool RunTest(const FString& Parameters) = 0;
};

#define IMPLEMENT_SIMPLE_AUTOMATION_TEST(Class, Name, Flags) \
	class Class : public FAutomationTestBase \
	{ \
	public: \
		Class() : FAutomationTestBase(Name, Flags) {} \
	protected: \
		virtual bool RunTest(const FString& Parameters) override; \
	}; \
	static Class Class##Instance;
