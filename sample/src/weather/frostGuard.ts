import type { ForecastClient } from './forecastClient';

export async function isFrostLikely(forecast: ForecastClient): Promise<boolean> {
  return (await forecast.today()).lowCelsius < 2;
}
