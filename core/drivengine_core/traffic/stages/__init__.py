"""The stages of a step, and all that changes more than one car or more than one owner's parts."""
