package hunt

import "saucerhunt/uplink"

func buildCurve(config Config, k Knowledge) (uplink.Policy, error) {
	if !areCurves(k.Curves, len(config.Weapons)) {
		return nil, errLacking
	}
	return k.withHeavierFirst(uplink.BestOrder(forecastOf(config, k.Curves)), betterWeapons(config)), nil
}
