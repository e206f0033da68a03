#pragma once

#include "UObject/Object.h"

enum EBulkDataFlags { BULKDATA_Force_NOT_InlinePayload };
enum EBulkDataLockFlags { LOCK_READ_WRITE };

class FByteBulkData
{
public:
	int64 GetBulkDataSize() const { return Bytes.Num(); }
	void GetCopy(void** Destination, bool bDiscardInternalCopy = true)
	{
		FMemory::Memcpy(*Destination, Bytes.GetData(), Bytes.Num());
	}
	void SetBulkDataFlags(uint32 Flags) {}
	void* Lock(uint32 Flags) { return Bytes.GetData(); }
	uint8* Realloc(int64 Count) { Bytes.SetNum(static_cast<int32>(Count)); return Bytes.GetData(); }
	void Unlock() const {}
	void Serialize(FArchive& Ar, UObject* Owner) {}

private:
	TArray<uint8> Bytes;
};
