#pragma once

#include "CoreMinimal.h"

/** GUndo is there only while one of these is. */
class FScopedTransaction
{
public:
	explicit FScopedTransaction(const FText& Label);
	~FScopedTransaction() { GUndo = nullptr; }
};
