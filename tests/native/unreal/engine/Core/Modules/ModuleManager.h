#pragma once

class FDefaultModuleImpl {};

#define IMPLEMENT_MODULE(Class, Name) Class* Initialize##Name##Module() { return new Class(); }
