#include "Modules/ModuleManager.h"

// The editor finds the factory and the road tool by reflection, so there is nothing to register.
IMPLEMENT_MODULE(FDefaultModuleImpl, DrivEngineEditor)
