#pragma once

#include "Misc/Change.h"

class ITransaction
{
public:
	virtual void StoreUndo(UObject* Object, TUniquePtr<FChange> Change) = 0;
};
