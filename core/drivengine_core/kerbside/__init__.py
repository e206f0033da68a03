"""Parking bays and bus stops at run time, and the cars that park."""
