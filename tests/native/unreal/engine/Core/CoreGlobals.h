#pragma once

#include "CoreTypes.h"

class FFeedbackContext;
class ITransaction;

inline uint64 GFrameCounter = 0;
inline bool GIsEditor = WITH_EDITOR;
inline FFeedbackContext* GWarn = nullptr;
inline ITransaction* GUndo = nullptr;
