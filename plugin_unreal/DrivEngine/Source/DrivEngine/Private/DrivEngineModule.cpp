#include "Modules/ModuleManager.h"

// The module loads nothing at its start, because the editor has to start its own Python first.
IMPLEMENT_MODULE(FDefaultModuleImpl, DrivEngine)
