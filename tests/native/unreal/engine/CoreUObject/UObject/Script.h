#pragma once

class FEditorScriptExecutionGuard
{
public:
	~FEditorScriptExecutionGuard() {}
};
