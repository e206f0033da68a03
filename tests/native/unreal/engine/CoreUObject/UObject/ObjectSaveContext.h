#pragma once

class FObjectPreSaveContext
{
public:
	bool IsCooking() const { return false; }
};
