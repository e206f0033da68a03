#pragma once

class UEditorEngine
{
public:
	bool UndoTransaction();
	bool RedoTransaction();
};

inline UEditorEngine* GEditor = new UEditorEngine();
