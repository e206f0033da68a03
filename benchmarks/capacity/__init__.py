"""How realistic the traffic is: capacities and ride, beside SUMO's and beside published values.

Both simulators get the same net and the same arrivals, and one piece of code measures both from
their tracks. SUMO runs its default car at a step of 0.1 s. The exit status is 1 if any figure of
ours is outside its range. The ranges are centred on these sources; their widths are our own.

HCM     Highway Capacity Manual, chapters 10, 12, 14 and 19 to 22, as transcribed in
        https://github.com/crosstraffic/transportations-library/tree/0360cf9/src/hcm
nuPlan  Bounds that human drives keep within:
        https://github.com/motional/nuplan-devkit/blob/master/docs/metrics_description.md
Gorski  https://gorskiconsulting.com/one-thousand-observations-of-responses-to-roadway-traffic-signals/
own     No published figure: a limit that we chose.
"""
