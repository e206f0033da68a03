#pragma once

#include "UObject/Object.h"

enum ELevelTick { LEVELTICK_All };
enum ENetMode { NM_Standalone, NM_DedicatedServer, NM_ListenServer, NM_Client };
enum ETickingGroup { TG_PrePhysics, TG_DuringPhysics };
enum ECollisionChannel { ECC_Vehicle };
enum ECollisionResponse { ECR_Ignore, ECR_Overlap, ECR_Block };
enum class ETeleportType : uint8 { None, TeleportPhysics, ResetPhysics };
enum class ESpawnActorCollisionHandlingMethod : uint8 { Undefined, AlwaysSpawn };
enum class EAutoPossessAI : uint8 { Disabled, PlacedInWorld };
namespace EAutoReceiveInput { enum Type { Disabled, Player0 }; }
namespace ECollisionEnabled { enum Type { NoCollision, QueryOnly, QueryAndPhysics }; }
namespace EComponentMobility { enum Type { Static, Movable }; }
namespace EEndPlayReason { enum Type { Destroyed, RemovedFromWorld, Quit }; }
namespace EWorldType { enum Type { Game, Editor }; }

struct FTickFunction
{
	bool bCanEverTick = false;
	ETickingGroup TickGroup = TG_DuringPhysics;
	bool bStandInIsEnabled = true;
};

struct FURL {};
