// What is compiled once for all the files.
#include "CoreMinimal.h"

#include <array>
#include <map>
#include <optional>
#include <set>
